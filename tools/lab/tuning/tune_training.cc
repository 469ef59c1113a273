#include "tools/lab/tuning/tune_training.h"

#include <bit>

#include "absl/strings/str_join.h"
#include "engine/messages/settings.h"
#include "tools/lab/tournaments/tournament.h"
#include "tools/lab/tuning/choices.h"
#include "trainer/store/run_directory.h"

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
absl::StatusOr<std::string> NetOfRound(Lab& lab, const RunPlan& plan,
                                       int round) {
  const Path kept =
      plan.directory / absl::StrCat("round-", round, kNetExtension);
  if (Exists(kept)) return lab.AddNet(kept);
  ASSIGN_OR_RETURN(const TrainedNets nets,
                   lab.Train(plan, Lab::Training::kUpToBudget));
  RETURN_IF_ERROR(WriteFileAtomically(kept, lab.NetOf(nets.best)->Bytes()));
  return nets.best;
}

// Trains `trial` for its next round, up to `total`, and returns its net. The
// number of `candidates` sets the length of each round.
absl::StatusOr<std::string> Advance(Lab& lab, RunPlan plan, size_t candidates,
                                    absl::Duration total,
                                    TrainingTrial& trial) {
  plan.changes = trial.config;
  plan.directory = lab.TrialDirectory("trial", plan, absl::StrCat(candidates));
  plan.time = total;
  ASSIGN_OR_RETURN(const std::string net, NetOfRound(lab, plan, ++trial.round));
  ASSIGN_OR_RETURN(const proto::RunRecord record,
                   RunDirectory(plan.directory).ReadRecord());
  for (const proto::KeptNet& kept : record.variants(0).nets()) {
    if (kept.hash() != net) continue;
    trial.seconds = kept.seconds_trained();
    trial.positions = kept.positions();
    return net;
  }
  return BadInput(plan.directory.string(), " has lost the record of round ",
                  trial.round, "; delete it");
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
      *players[i].mutable_search() = trials[i].config.search();
      ASSIGN_OR_RETURN(*players[i].mutable_net(),
                       Advance(lab, plan, trials.size(), total, trials[i]));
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
