#include "trainer/pretraining.h"

#include <algorithm>

#include "engine/notation/pgn.h"
#include "engine/util/stopwatch.h"
#include "engine/variants/pgn_replayer.h"
#include "trainer/learner/learner.h"

namespace wildzero {
namespace {

// Positions are read this far ahead of training, so that batches mix games.
constexpr int kPositionsAhead = 400000;
// So that a small file gives enough steps.
constexpr int kLargestBatch = 256;
constexpr int kLongestWarmUp = 20;

proto::RunConfig ForPretraining(proto::RunConfig config) {
  proto::TrainingConfig& training = *config.mutable_training();
  training.set_batch_size(std::min(training.batch_size(), kLargestBatch));
  training.set_warm_up_steps(
      std::min(training.warm_up_steps(), kLongestWarmUp));
  training.set_window_min_positions(2 * kPositionsAhead);
  training.set_held_out_one_in(0);
  return config;
}

// A game's own word counts, since most end by resignation or on time.
Result ResultOf(const PgnGame& game, const Playthrough& play) {
  if (play.game().Legal().empty()) return play.game().outcome().result;
  for (const Result result :
       {Result::kWhiteWins, Result::kBlackWins, Result::kDraw}) {
    if (game.StatedResult() == ResultText(result)) return result;
  }
  return play.game().outcome().result;
}

absl::StatusOr<Samples> Decode(const PgnReader& reader, PgnReplayer& replayer,
                               const PgnGame& game, const Variant& variant,
                               const Encoder& encoder) {
  ASSIGN_OR_RETURN(const Playthrough play, replayer.Replay(reader, game));
  const std::string where = reader.Where(game, game.line);
  if (play.variant()->fingerprint() != variant.fingerprint())
    return BadInput(where, " is a game of ", play.variant()->name());
  const Result result = ResultOf(game, play);
  if (result == Result::kOngoing) return BadInput(where, " has no result");
  if (play.plies() == 0) return BadInput(where, " has no moves");
  return ImitationSamples(play, encoder, result);
}

}  // namespace

absl::StatusOr<Pretrained> Pretrain(
    const PretrainingPlan& plan, const StopSignal& stop,
    const std::function<void(const Pretrained&)>& observer) {
  const Stopwatch clock;
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(plan.games));
  ASSIGN_OR_RETURN(std::unique_ptr<Trainee> trainee,
                   Trainee::Create(plan.variant, plan.config, plan.initial_net,
                                   plan.threads));
  Learner learner(ForPretraining(plan.config), std::move(trainee));
  learner.SkipYouth();  // Its games will get no better.
  PgnReader reader(std::move(lines));
  PgnReplayer replayer(plan.variant);
  Pretrained done;
  while (!stop.requested() &&
         (done.games == 0 || clock.Elapsed() < plan.time / 2)) {
    const std::optional<PgnGame> game = reader.Next();
    done.read_all = !game;
    if (done.read_all) break;
    absl::StatusOr<Samples> samples =
        Decode(reader, replayer, *game, *plan.variant, learner.encoder());
    done.first_skip.Update(samples.status());
    ++(samples.ok() ? done.games : done.skipped);
    if (!samples.ok()) continue;
    const int64_t positions = samples->decisions();
    learner.AddGame(done.games, *std::move(samples), positions,
                    done.positions += positions);
    while (learner.Backlog() > kPositionsAhead) learner.Step(0);
    observer(done);
  }
  if (done.games == 0 && !stop.requested()) {
    return BadInput(plan.games.string(), " has no finished game of ",
                    plan.variant->name(), done.skipped > 0 ? "; " : "",
                    done.first_skip.message());
  }
  for (const double backlog = learner.Backlog(); learner.StepIsDue() &&
                                                 !stop.requested() &&
                                                 clock.Elapsed() < plan.time;) {
    learner.Step(1 - learner.Backlog() / backlog);
  }
  if (stop.requested())
    return absl::CancelledError("stopped before the run began");
  ASSIGN_OR_RETURN(done.net, Net::Parse(learner.NewestNet(), plan.variant));
  return done;
}

}  // namespace wildzero
