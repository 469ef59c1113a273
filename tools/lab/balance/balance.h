// Measures how balanced variants are. docs/lab.md gives the method.
#pragma once

#include <map>
#include <string>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

struct BalancePlan {
  // Its time is for each variant, and covers both training and measuring.
  RunPlan run;
  int64_t games = 1000;
  int64_t nodes = 400;
  int seeds = 1;
  // By the variant's name, a player that the lab knows, with its limit. It
  // repeats the main measurement.
  std::map<std::string, proto::JobPlayer> second_opinions;
  std::string second_opinion_name;
  NetPtr initial_net;  // May be null.
};

absl::StatusOr<Report> MeasureBalance(Lab& lab, const BalancePlan& plan);

// A net playing itself from the variant's own starts, varied by its own
// choices.
Series SelfPlaySeries(const VariantPtr& variant, const std::string& net,
                      const proto::SearchConfig& search, int64_t nodes,
                      int64_t games, uint64_t seed);

}  // namespace wildzero
