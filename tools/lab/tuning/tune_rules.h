// Finds the version of a variant that is nearest a goal.
#pragma once

#include <string>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

struct RulesGoal {
  // Lower is nearer.
  double Distance(double score, double draws) const;

  double white_score = 0.5;
  double draw_rate = 0;
  double draw_weight = 0.25;  // Beside 1 for White's score.
};

struct RulesTrial {
  std::string label;
  VariantPtr variant;
  std::string net = {};
  std::string origin = {};  // Of the net, in words.
  Figure white_score = {};
  Figure draw_rate = {};
  double distance = 0;
};

struct TunedRules {
  std::vector<RulesTrial> trials;    // The nearest first.
  std::vector<std::string> refused;  // Why some choices make no variant.
  // On new games, since the best of many trials was also lucky.
  RulesTrial winner;
  RulesTrial parent;
  bool confirmed = false;  // The winner is nearer, beyond the intervals.
};

// The name of every candidate.
std::string TunedName(const Variant& parent);

// `model` gives the games of each trial, and its one player their limits.
// `training` is for the parent.
absl::StatusOr<TunedRules> TuneRules(Lab& lab, const RunPlan& plan,
                                     const std::vector<std::string>& choices,
                                     const RulesGoal& goal, const Series& model,
                                     Lab::Training training);

}  // namespace wildzero
