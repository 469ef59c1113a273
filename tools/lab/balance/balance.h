// Measures how balanced variants are. docs/lab.md gives the method.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

struct BalancePlan {
  // Its time is for each variant, and covers both training and measuring.
  RunPlan run;
  std::vector<std::string> arguments;  // Each variant, as a command takes it.
  // For these three, 0 is what suits the budget.
  int64_t games = 0;
  int64_t nodes = 0;
  int64_t seeds = 0;
  // By the variant's name, a player that the lab knows. It repeats the main
  // measurement.
  std::map<std::string, proto::JobPlayer> second_opinions;
  std::string second_opinion_name;
  NetPtr initial_net;  // May be null.
  bool writes_pgn = false;
};

absl::StatusOr<Report> MeasureBalance(Lab& lab, BalancePlan plan);

}  // namespace wildzero
