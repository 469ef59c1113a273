#include "tools/lab/tuning/tune_rules.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/variants/inheritance.h"
#include "engine/variants/start.h"
#include "engine/variants/variant_compiler.h"
#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/panel.h"

namespace wildzero {
namespace {

// Of the time.
constexpr double kParentShare = 0.08;
constexpr double kFirstLookShare = 0.02;
constexpr double kCandidatesShare = 0.1;
constexpr double kRoundsShare = 0.27;
constexpr double kNewNetsShare = 0.18;
constexpr double kConfirmationShare = 0.3;

constexpr size_t kOneKeptIn = 3;
constexpr int64_t kMostGames = 6000;
constexpr size_t kLongestStem = 50;

double Margin(const RulesGoal& goal, const RulesTrial& trial) {
  return std::hypot(trial.white_score.estimate.margin(),
                    goal.draw_weight * trial.draw_rate.estimate.margin());
}

class Tuner {
 public:
  Tuner(Lab& lab, const RulesPlan& plan)
      : lab_(lab),
        plan_(plan),
        parent_(*plan.run.variants[0]),
        // Many candidates share the time.
        nodes_(plan.nodes > 0
                   ? plan.nodes
                   : NodesFor(plan.run.time / 3, lab.options().threads)) {}

  absl::StatusOr<TunedRules> Run() && {
    if (!plan_.choices.empty()) {
      ASSIGN_OR_RETURN(const auto changes, ChosenChanges(plan_.choices));
      RETURN_IF_ERROR(MakeTrials(changes));
    }
    RETURN_IF_ERROR(TrainParent());
    if (plan_.choices.empty()) RETURN_IF_ERROR(Propose());
    RETURN_IF_ERROR(TrainCandidates());
    RETURN_IF_ERROR(Narrow());
    RETURN_IF_ERROR(Confirm());
    return std::move(tuned_);
  }

 private:
  absl::Status MakeTrials(const std::vector<RuleChange>& changes) {
    for (RuleChange change : changes) {
      change.fields.set_name(TunedName(parent_));
      change.fields.set_summary(
          absl::StrCat(parent_.name(), ", but ", change.label));
      const absl::StatusOr<VariantPtr> variant =
          CompileVariant(Inherit(parent_.spec(), change.fields, nullptr));
      const absl::Status status =
          variant.ok() ? CheckPlayable(**variant) : variant.status();
      if (status.ok()) {
        tuned_.trials.push_back({std::move(change), *variant});
      } else {
        tuned_.refused.push_back(
            absl::StrCat(change.label, ": ", status.message()));
      }
    }
    if (!tuned_.trials.empty()) return absl::OkStatus();
    return BadInput("no choice makes a variant; ", changes.empty()
                                                       ? "give some with --try"
                                                       : tuned_.refused[0]);
  }

  absl::Status TrainParent() {
    PanelPlan panel{plan_.run, 1, plan_.training};
    panel.run.time *= kParentShare;
    ASSIGN_OR_RETURN(const std::vector<TrainedNets> nets,
                     TrainPanel(lab_, panel));
    origin_ = nets[0];
    tuned_.parent = {{parent_.name(), {}}, plan_.run.variants[0], nets};
    const std::string architecture(
        lab_.NetOf(origin_.best)->architecture_name());
    if (architecture == kSparse) return absl::OkStatus();
    return BadInput(
        "a ", architecture,
        " net cannot start other rules; choose a --run with a sparse one");
  }

  absl::Status Propose() {
    RETURN_IF_ERROR(Measure("measuring " + parent_.name(), {&tuned_.parent, 1},
                            kFirstLookShare));
    const bool white_leads =
        tuned_.parent.white_score.estimate.value > plan_.goal.white_score;
    RETURN_IF_ERROR(
        MakeTrials(ProposedChanges(parent_, white_leads ? kWhite : kBlack)));
    tuned_.refused.clear();
    return absl::OkStatus();
  }

  // From the parent's net, and as that was trained, so that only the rules
  // differ.
  absl::Status Train(std::string_view purpose, int seeds, absl::Duration time,
                     RulesTrial& trial) {
    PanelPlan panel{plan_.run, seeds, Lab::Training::kUpToBudget,
                    lab_.NetOf(origin_.best)};
    panel.run.variants = {trial.variant};
    panel.run.time = time;
    panel.run.changes = origin_.config;
    panel.run.changes.set_seed(plan_.run.changes.seed());
    panel.run.changes.mutable_net()->set_width(panel.initial->width());
    panel.run.directory = lab_.TrialDirectory(purpose, panel.run, origin_.best);
    ASSIGN_OR_RETURN(trial.nets, TrainPanel(lab_, panel));
    trial.games.clear();
    return absl::OkStatus();
  }

  // One that changes only the start is played by the parent's net.
  absl::Status TrainCandidates() {
    const auto has_new_rules = [&](const RulesTrial& trial) {
      return trial.variant->fingerprint() != parent_.fingerprint();
    };
    const int64_t trained = std::ranges::count_if(tuned_.trials, has_new_rules);
    for (RulesTrial& trial : tuned_.trials) {
      trial.nets = {origin_};
      if (!has_new_rules(trial)) continue;
      RETURN_IF_ERROR(Train(
          "rules", 1, plan_.run.time * kCandidatesShare / trained, trial));
    }
    return absl::OkStatus();
  }

  // Adds new games to those that the trials have.
  absl::Status Measure(const std::string& what, std::span<RulesTrial> trials,
                       double share) {
    std::vector<Series> series;
    for (const RulesTrial& trial : trials) {
      const int64_t games = plan_.games > 0 ? plan_.games : kMostGames;
      for (const TrainedNets& nets : trial.nets) {
        series.push_back(SelfPlaySeries(
            trial.variant,
            MeasuringPlayer(lab_, nets.best, plan_.run.changes.search(),
                            nodes_),
            (games - 1) / std::ssize(trial.nets) + 1,
            SubSeed(plan_.run.changes.seed(), series_played_++)));
      }
    }
    ASSIGN_OR_RETURN(const std::vector<Games> played,
                     lab_.Play(what, series, plan_.run.time * share));
    auto next = played.begin();
    for (RulesTrial& trial : trials) {
      trial.games.resize(trial.nets.size());
      for (Games& games : trial.games) games = Joined<Games>({games, *next++});
      trial.white_score = OverPanel(trial.games, WhiteScoreOf);
      trial.draw_rate = OverPanel(trial.games, DrawRateOf);
      trial.distance = plan_.goal.Distance(trial.white_score.estimate.value,
                                           trial.draw_rate.estimate.value);
    }
    return absl::OkStatus();
  }

  // Successive halving, but by thirds.
  absl::Status Narrow() {
    std::vector<size_t> rounds = {tuned_.trials.size()};
    while (rounds.back() > kOneKeptIn)
      rounds.push_back((rounds.back() - 1) / kOneKeptIn + 1);
    for (const size_t left : rounds) {
      const std::span trials = std::span(tuned_.trials).first(left);
      RETURN_IF_ERROR(
          Measure(absl::StrCat("measuring ", left, " candidates"), trials,
                  kRoundsShare / static_cast<double>(rounds.size())));
      std::ranges::stable_sort(trials, {}, &RulesTrial::distance);
    }
    return absl::OkStatus();
  }

  absl::Status Confirm() {
    std::array finalists = {tuned_.trials[0], tuned_.parent};
    const absl::Duration time = plan_.run.time * kNewNetsShare / 2;
    for (RulesTrial& trial : finalists)
      RETURN_IF_ERROR(Train("final", SeedsFor(time), time, trial));
    RETURN_IF_ERROR(Measure("measuring the winner and its parent", finalists,
                            kConfirmationShare));
    tuned_.winner = std::move(finalists[0]);
    tuned_.parent = std::move(finalists[1]);
    tuned_.confirmed = tuned_.parent.distance - tuned_.winner.distance >
                       std::hypot(Margin(plan_.goal, tuned_.parent),
                                  Margin(plan_.goal, tuned_.winner));
    return absl::OkStatus();
  }

  Lab& lab_;
  const RulesPlan& plan_;
  const Variant& parent_;
  const int64_t nodes_;
  TrainedNets origin_;  // The parent's, from which the others begin.
  uint64_t series_played_ = 0;
  TunedRules tuned_;
};

}  // namespace

std::string TunedName(const Variant& parent) {
  return parent.name().substr(0, kLongestStem) + "-tuned";
}

double RulesGoal::Distance(double score, double draws) const {
  return std::abs(score - white_score) +
         draw_weight * std::abs(draws - draw_rate);
}

absl::StatusOr<TunedRules> TuneRules(Lab& lab, const RulesPlan& plan) {
  return Tuner(lab, plan).Run();
}

}  // namespace wildzero
