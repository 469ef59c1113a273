// Finds better training settings, by successive halving.
#pragma once

#include <string>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/statistics/statistics.h"

namespace wildzero {

struct TrainingTrial {
  std::string label;
  proto::RunConfig config;
  // As of the last round that it took part in, among the others of that round.
  int round = 0;
  double seconds = 0;  // That the net which played had been trained for.
  int64_t positions = 0;
  Estimate elo = {};
};

// Each round has an equal share of the plan's time, and trains its candidates
// equally, one at a time. They then play `model`'s games against one another,
// with its one player's limits, and the better half goes on. Returns the best
// first.
absl::StatusOr<std::vector<TrainingTrial>> TuneTraining(
    Lab& lab, const RunPlan& plan, const std::vector<std::string>& choices,
    const Series& model);

}  // namespace wildzero
