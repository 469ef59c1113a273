#include "tools/lab/tune_training.h"

#include <bit>

#include "absl/strings/str_join.h"
#include "engine/util/checksum.h"
#include "engine/util/settings.h"
#include "engine/util/textproto.h"
#include "tools/lab/choices.h"
#include "tools/lab/tournament.h"

namespace wildzero {
namespace {

// The rest is left for the tournaments.
constexpr double kTrainingShare = 0.85;

absl::StatusOr<std::vector<TrainingTrial>> MakeTrials(
    const proto::RunConfig& base, const std::vector<std::string>& choices) {
  ASSIGN_OR_RETURN(const auto combinations, Combinations(choices));
  std::vector<TrainingTrial> trials;
  for (const std::vector<std::string>& assignments : combinations) {
    TrainingTrial& trial =
        trials.emplace_back(absl::StrJoin(assignments, " "), base);
    for (const std::string& assignment : assignments) {
      ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(assignment));
      RETURN_IF_ERROR(SetField(trial.config, setting.key, setting.value));
    }
    RETURN_IF_ERROR(CheckConfig(trial.config));
  }
  return trials;
}

// A round's net is copied aside, so that a rerun finds it after later rounds.
absl::StatusOr<std::string> NetAfter(Lab& lab, RunPlan plan,
                                     const TrainingTrial& trial,
                                     absl::Duration total) {
  const std::string key = absl::StrCat(plan.variants[0]->fingerprint(),
                                       absl::FormatDuration(plan.time),
                                       CanonicalText(trial.config));
  plan.directory /= "lab/trial-" + Sha256(key).substr(0, 12);
  const Path kept =
      plan.directory / absl::StrCat("round-", trial.round, kNetExtension);
  if (Exists(kept)) return lab.AddNet(kept);
  plan.changes = trial.config;
  plan.time = total;
  ASSIGN_OR_RETURN(const TrainedNets nets,
                   lab.Train(plan, Lab::Training::kUpToTime));
  RETURN_IF_ERROR(WriteFileAtomically(kept, lab.NetOf(nets.best)->Bytes()));
  return nets.best;
}

}  // namespace

absl::StatusOr<std::vector<TrainingTrial>> TuneTraining(
    Lab& lab, const RunPlan& plan, const std::vector<std::string>& choices,
    const Series& model) {
  ASSIGN_OR_RETURN(std::vector<TrainingTrial> trials,
                   MakeTrials(plan.changes, choices));
  const auto rounds = static_cast<int>(std::bit_width(trials.size() - 1));
  absl::Duration total;
  for (size_t left = trials.size(); left > 1; left = (left + 1) / 2) {
    total += plan.time * kTrainingShare / rounds / static_cast<int>(left);
    std::vector<proto::JobPlayer> players(left, model.players[0]);
    for (size_t i = 0; i < left; ++i) {
      ++trials[i].round;
      trials[i].seconds = absl::ToDoubleSeconds(total);
      ASSIGN_OR_RETURN(*players[i].mutable_net(),
                       NetAfter(lab, plan, trials[i], total));
    }
    ASSIGN_OR_RETURN(const std::vector<Standing> standings,
                     PlayTournament(lab, players, model));
    const std::vector<TrainingTrial> before = trials;
    for (size_t i = 0; i < left; ++i) {
      trials[i] = before[standings[i].player];
      trials[i].elo = standings[i].elo;
    }
  }
  return trials;
}

}  // namespace wildzero
