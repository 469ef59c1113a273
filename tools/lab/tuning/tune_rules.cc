#include "tools/lab/tuning/tune_rules.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/messages/settings.h"
#include "engine/messages/textproto.h"
#include "engine/variants/inheritance.h"
#include "engine/variants/variant_compiler.h"
#include "tools/lab/balance/balance.h"
#include "tools/lab/balance/choices.h"
#include "tools/lab/balance/game_figures.h"

namespace wildzero {
namespace {

// Of the time. The rest is left for measuring.
constexpr double kParentShare = 0.25;
constexpr double kCandidatesShare = 0.55;
constexpr size_t kLongestStem = 50;

// "a.b=1" as "a { b: 1 }".
std::string Nested(const std::string& key, const std::string& value) {
  const std::vector<std::string_view> path = absl::StrSplit(key, '.');
  return absl::StrCat(absl::StrJoin(path, " { "), ": ", value,
                      std::string(path.size() - 1, '}'));
}

absl::StatusOr<proto::Variant> ParseChange(const std::string& change) {
  proto::Variant child;
  if (absl::StrContains(change, '{')) {
    RETURN_IF_ERROR(ParseTextproto(change, "--try", child));
    return child;
  }
  ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(change));
  // Text needs no quotes of its own.
  const std::string quoted =
      absl::StrCat("\"", absl::CEscape(setting.value), "\"");
  if (!setting.value.starts_with('"') &&
      ParseTextproto(Nested(setting.key, quoted), "--try", child).ok())
    return child;
  child.Clear();
  RETURN_IF_ERROR(
      ParseTextproto(Nested(setting.key, setting.value), "--try", child));
  return child;
}

absl::Status MakeTrials(const Variant& parent,
                        const std::vector<std::string>& choices,
                        TunedRules& tuned) {
  ASSIGN_OR_RETURN(const auto combinations, Combinations(choices));
  for (const std::vector<std::string>& changes : combinations) {
    proto::Variant spec = parent.spec();
    for (const std::string& change : changes) {
      ASSIGN_OR_RETURN(const proto::Variant child, ParseChange(change));
      spec = Inherit(spec, child, nullptr);
    }
    const std::string label = absl::StrJoin(changes, " ");
    spec.set_name(TunedName(parent));
    spec.set_summary(absl::StrCat(parent.name(), " with ", label));
    const absl::StatusOr<VariantPtr> variant = CompileVariant(spec);
    if (variant.ok()) {
      tuned.trials.push_back({label, *variant});
    } else {
      tuned.refused.push_back(
          absl::StrCat(label, ": ", variant.status().message()));
    }
  }
  return tuned.trials.empty()
             ? BadInput("no choice makes a variant; ", tuned.refused[0])
             : absl::OkStatus();
}

absl::Status Measure(Lab& lab, const RulesGoal& goal, const Series& model,
                     uint64_t seed, RulesTrial& trial) {
  const proto::JobPlayer& limits = model.players[0];
  ASSIGN_OR_RETURN(
      const std::vector<Games> games,
      lab.Play("measuring " + trial.label,
               {SelfPlaySeries(trial.variant, trial.net, limits.search(),
                               limits.nodes(), model.games, seed)}));
  trial.white_score = WhiteScoreOf(games[0]);
  trial.draw_rate = DrawRateOf(games[0]);
  trial.distance = goal.Distance(trial.white_score.estimate.value,
                                 trial.draw_rate.estimate.value);
  return absl::OkStatus();
}

double Margin(const RulesGoal& goal, const RulesTrial& trial) {
  return std::hypot(trial.white_score.estimate.margin(),
                    goal.draw_weight * trial.draw_rate.estimate.margin());
}

}  // namespace

std::string TunedName(const Variant& parent) {
  return parent.name().substr(0, kLongestStem) + "-tuned";
}

double RulesGoal::Distance(double score, double draws) const {
  return std::abs(score - white_score) +
         draw_weight * std::abs(draws - draw_rate);
}

absl::StatusOr<TunedRules> TuneRules(Lab& lab, const RunPlan& plan,
                                     const std::vector<std::string>& choices,
                                     const RulesGoal& goal, const Series& model,
                                     Lab::Training training) {
  TunedRules tuned;
  tuned.parent = {plan.variants[0]->name(), plan.variants[0]};
  RETURN_IF_ERROR(MakeTrials(*tuned.parent.variant, choices, tuned));
  RunPlan run = plan;
  run.time = plan.time * kParentShare;
  ASSIGN_OR_RETURN(const TrainedNets parent_nets, lab.Train(run, training));
  tuned.parent.net = parent_nets.best;
  tuned.parent.origin = parent_nets.origin;
  const NetPtr initial = lab.NetOf(parent_nets.best);
  if (initial->architecture_name() != kSparse)
    return BadInput(
        "a ", initial->architecture_name(),
        " net cannot start other rules; choose a --run with a sparse one");
  run.time =
      plan.time * kCandidatesShare / static_cast<int>(tuned.trials.size());
  // Trained as the parent was, so that only their rules differ.
  run.changes = parent_nets.config;
  run.changes.set_seed(plan.changes.seed());
  run.changes.mutable_net()->set_width(initial->width());
  for (RulesTrial& trial : tuned.trials) {
    run.variants = {trial.variant};
    run.directory = lab.TrialDirectory("rules", run, parent_nets.best);
    ASSIGN_OR_RETURN(const TrainedNets nets,
                     lab.Train(run, Lab::Training::kUpToBudget, initial));
    trial.net = nets.best;
    trial.origin = nets.origin;
    RETURN_IF_ERROR(Measure(lab, goal, model, model.seed, trial));
  }
  std::ranges::stable_sort(tuned.trials, {}, &RulesTrial::distance);
  tuned.winner = tuned.trials[0];
  RETURN_IF_ERROR(
      Measure(lab, goal, model, SubSeed(~model.seed, 0), tuned.winner));
  RETURN_IF_ERROR(
      Measure(lab, goal, model, SubSeed(~model.seed, 1), tuned.parent));
  tuned.confirmed =
      tuned.parent.distance - tuned.winner.distance >
      std::hypot(Margin(goal, tuned.parent), Margin(goal, tuned.winner));
  return tuned;
}

}  // namespace wildzero
