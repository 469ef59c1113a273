#include "tools/lab/tuning/tune_training.h"

#include <algorithm>
#include <bit>
#include <span>

#include "absl/strings/str_join.h"
#include "engine/messages/settings.h"
#include "engine/nn/net_config.h"
#include "tools/lab/tournaments/tournament.h"
#include "tools/lab/tuning/choices.h"
#include "tools/lab/tuning/tune_search.h"
#include "trainer/coordinator/first_net.h"
#include "trainer/coordinator/idle_settings.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

// The rest is left for the tournaments.
constexpr double kTrainingShare = 0.85;
// Fewer seeds are trained if each net would have less than this in a round.
constexpr int64_t kUsualSeeds = 4;
constexpr int64_t kFewestSeeds = 2;
constexpr absl::Duration kLeastTraining = absl::Seconds(2);

// It must differ from the others in more than name, and be able to begin.
absl::Status CheckTrial(const proto::RunConfig& tried,
                        const proto::RunConfig& whole, Series model) {
  RETURN_IF_ERROR(CheckConfig(whole));
  RETURN_IF_ERROR(CheckEffects(whole, {}));
  RETURN_IF_ERROR(CheckComparable(tried, whole));
  ASSIGN_OR_RETURN(const Architecture* kind, ArchitectureOf(whole.net()));
  *model.players[0].mutable_search() = whole.search();
  std::vector<const google::protobuf::FieldDescriptor*> fields;
  proto::SearchConfig::GetReflection()->ListFields(tried.search(), &fields);
  for (const auto* field : fields)
    RETURN_IF_ERROR(CheckSearchUses(field->name(), model, !kind->batched));
  return FirstNet(nullptr, whole.net(), model.variant).status();
}

absl::StatusOr<std::vector<TrainingTrial>> MakeTrials(
    const proto::RunConfig& base, const std::vector<std::string>& choices,
    const Series& model) {
  ASSIGN_OR_RETURN(const auto combinations, Combinations(choices));
  std::vector<TrainingTrial> trials;
  for (const std::vector<std::string>& assignments : combinations) {
    proto::RunConfig tried;
    for (const std::string& assignment : assignments) {
      ASSIGN_OR_RETURN(const KeyValue setting, SplitKeyValue(assignment));
      RETURN_IF_ERROR(SetField(tried, setting.key, setting.value));
    }
    RETURN_IF_ERROR(PinModule(tried));
    TrainingTrial& trial =
        trials.emplace_back(absl::StrJoin(assignments, " "), base);
    trial.config.MergeFrom(tried);
    RETURN_IF_ERROR(CheckTrial(tried, trial.config, model));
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

// The intervals that the rounds give in all. Two candidates share one.
int ComparisonsAmong(size_t candidates) {
  return candidates == 2 ? 1
                         : static_cast<int>(candidates) +
                               ComparisonsAmong((candidates + 1) / 2);
}

struct Halving {
  // Trains a net of `trial` for its round, up to `total`, and returns it.
  absl::StatusOr<std::string> Train(int seed, absl::Duration total,
                                    TrainingTrial& trial) const {
    RunPlan own = plan;
    own.changes = trial.config;
    own.changes.set_seed(SubSeed(trial.config.seed(), seed));
    // These counts set the length of each round.
    own.directory =
        lab.TrialDirectory("trial", own, absl::StrCat(candidates, " ", seeds));
    own.time = total;
    ASSIGN_OR_RETURN(const std::string net, NetOfRound(lab, own, trial.round));
    ASSIGN_OR_RETURN(const proto::RunRecord record,
                     RunDirectory(own.directory).ReadRecord());
    for (const proto::KeptNet& kept : record.variants(0).nets()) {
      if (kept.hash() != net) continue;
      trial.seconds += kept.seconds_trained() / seeds;
      trial.positions += kept.positions() / seeds;
      return net;
    }
    return BadInput(own.directory.string(), " has lost the record of round ",
                    trial.round, "; delete it");
  }

  // Each seed has games and openings of its own.
  Series SeriesOf(int seed) const {
    Series series = model;
    series.games = (model.games + seeds - 1) / seeds;
    series.seed = SubSeed(model.seed, seed);
    std::ranges::rotate(
        series.openings,
        series.openings.begin() + std::ssize(series.openings) * seed / seeds);
    return series;
  }

  // The Elo of each trial's net of this seed.
  absl::StatusOr<std::vector<Estimate>> Measure(
      int seed, absl::Duration total, std::span<TrainingTrial> trials) const {
    std::vector<proto::JobPlayer> players(trials.size(), model.players[0]);
    for (size_t i = 0; i < trials.size(); ++i) {
      *players[i].mutable_search() = trials[i].config.search();
      ASSIGN_OR_RETURN(*players[i].mutable_net(),
                       Train(seed, total, trials[i]));
    }
    ASSIGN_OR_RETURN(const std::vector<Standing> standings,
                     PlayTournament(lab, players, SeriesOf(seed)));
    std::vector<Estimate> elos(trials.size());
    for (const Standing& standing : standings) {
      elos[standing.player] = standing.elo;
      trials[standing.player].elo_by_seed.push_back(standing.elo.value);
    }
    return elos;
  }

  // Leaves the best first.
  absl::Status PlayRound(absl::Duration total,
                         std::span<TrainingTrial> trials) const {
    for (TrainingTrial& trial : trials)
      trial = {trial.label, trial.config, trial.round + 1};
    std::vector<std::vector<Estimate>> repeats(seeds);
    for (int seed = 0; seed < seeds; ++seed) {
      ASSIGN_OR_RETURN(repeats[seed], Measure(seed, total, trials));
    }
    const std::vector<Estimate> elos =
        MeansOfRepeats(repeats, ComparisonsAmong(candidates));
    for (size_t i = 0; i < trials.size(); ++i) trials[i].elo = elos[i];
    std::ranges::stable_sort(
        trials, std::greater(),
        [](const TrainingTrial& trial) { return trial.elo.value; });
    return absl::OkStatus();
  }

  Lab& lab;
  const RunPlan& plan;
  const Series& model;
  size_t candidates;
  int seeds;
};

}  // namespace

absl::StatusOr<std::vector<TrainingTrial>> TuneTraining(
    Lab& lab, const RunPlan& plan, const std::vector<std::string>& choices,
    int seeds, const Series& model) {
  ASSIGN_OR_RETURN(std::vector<TrainingTrial> trials,
                   MakeTrials(plan.changes, choices, model));
  const auto rounds = static_cast<int>(std::bit_width(trials.size() - 1));
  const absl::Duration round = plan.time * kTrainingShare / rounds;
  if (seeds == 0) {
    seeds =
        static_cast<int>(std::clamp(round / std::ssize(trials) / kLeastTraining,
                                    kFewestSeeds, kUsualSeeds));
  }
  const Halving halving{lab, plan, model, trials.size(), seeds};
  absl::Duration total;
  for (size_t left = trials.size(); left > 1; left = (left + 1) / 2) {
    total += round / static_cast<int>(left) / seeds;
    RETURN_IF_ERROR(halving.PlayRound(total, std::span(trials).first(left)));
  }
  return trials;
}

}  // namespace wildzero
