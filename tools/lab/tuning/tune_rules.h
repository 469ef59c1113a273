// Finds the version of a variant that is nearest a goal.
#pragma once

#include <string>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"
#include "tools/lab/tuning/rule_changes.h"

namespace wildzero {

struct RulesGoal {
  // Lower is nearer.
  double Distance(double score, double draws) const;

  double white_score = 0.5;
  double draw_rate = 0;
  double draw_weight = 0.25;  // Beside 1 for White's score.
};

struct RulesPlan {
  RunPlan run;  // Of the parent. Its time is for everything.
  Lab::Training training = Lab::Training::kIfMissing;  // For the parent.
  std::vector<std::string> choices = {};  // Without any, it proposes its own.
  RulesGoal goal = {};
  // For these two, 0 is what suits the time.
  int64_t games = 0;
  int64_t nodes = 0;
};

struct RulesTrial {
  RuleChange change;
  VariantPtr variant;
  std::vector<TrainedNets> nets = {};
  std::vector<Games> games = {};  // By net.
  Figure white_score = {};
  Figure draw_rate = {};
  double distance = 0;
};

struct TunedRules {
  std::vector<RulesTrial> trials;    // The one that lasted longest first.
  std::vector<std::string> refused;  // Why some choices make no variant.
  // With new nets and new games, since the best of many trials was also lucky.
  RulesTrial winner;
  RulesTrial parent;
  bool confirmed = false;  // The winner is nearer, beyond the intervals.
};

// The name of every candidate.
std::string TunedName(const Variant& parent);

absl::StatusOr<TunedRules> TuneRules(Lab& lab, const RulesPlan& plan);

}  // namespace wildzero
