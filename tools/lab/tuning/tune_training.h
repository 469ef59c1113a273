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
  double seconds = 0;  // These two are means over the nets that played.
  int64_t positions = 0;
  // The intervals of all trials hold at once. With one seed, they know only of
  // the luck of the games.
  Estimate elo = {};
  std::vector<double> elo_by_seed = {};
};

// Each round has an equal share of the plan's time, and trains `seeds` nets of
// each of its candidates equally, one at a time; 0 is as many as suit the time.
// The nets of each seed then play a share of `model`'s games against one
// another, with its one player's limits, and the better half goes on. Returns
// the best first.
absl::StatusOr<std::vector<TrainingTrial>> TuneTraining(
    Lab& lab, const RunPlan& plan, const std::vector<std::string>& choices,
    int seeds, const Series& model);

}  // namespace wildzero
