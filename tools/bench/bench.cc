#include "tools/bench/bench.h"

#include <cmath>
#include <vector>

#include "engine/game/game.h"
#include "engine/nn/net.h"
#include "engine/util/stopwatch.h"
#include "engine/variants/start.h"
#include "selfplay/games/self_play.h"
#include "trainer/learner/learner.h"

namespace wildzero {
namespace {

constexpr int kGamesPerRound = 32;
constexpr int kDeepestTimedPerft = 20;
// Of the time, for each of perft and evaluation.
constexpr double kShortShare = 0.1;

struct Meter {
  double Rate() const { return seconds > 0 ? count / seconds : 0; }

  double count = 0;
  double seconds = 0;
};

// Goes deeper while the next depth is likely to fit, and repeats that.
double PerftRate(const Variant& variant, absl::Duration time) {
  Random random(1);
  const std::unique_ptr<Game> game =
      NewGame(variant, DrawStart(variant, random)).value();
  const double branching = 2.0 * static_cast<double>(game->Legal().size()) + 20;
  int depth = 1;
  for (; depth < kDeepestTimedPerft; ++depth) {
    const Stopwatch counting;
    game->Perft(depth);
    if (counting.Elapsed() * branching > 2 * time) break;
  }
  Meter meter;
  for (const Stopwatch counting; meter.seconds < absl::ToDoubleSeconds(time);) {
    meter.count += static_cast<double>(game->Perft(depth));
    meter.seconds = counting.Seconds();
  }
  return meter.Rate();
}

double EvaluationRate(const Net& net, const std::vector<SelfPlayGame>& games,
                      absl::Duration time) {
  const std::unique_ptr<Evaluator> evaluator = net.NewEvaluator();
  Inputs inputs;
  Meter meter;
  const Stopwatch evaluating;
  for (size_t i = 0; evaluating.Elapsed() < time; ++i) {
    const proto::GameRecord& record = games[i % games.size()].record;
    const std::unique_ptr<Game> game =
        NewGame(*net.variant(), record.start_fen()).value();
    for (const uint32_t action : record.actions()) {
      net.encoder().Encode(*game, inputs);
      evaluator->Value(inputs);
      game->Apply(Action(action));
    }
    meter.count += record.actions_size();
  }
  meter.seconds = evaluating.Seconds();
  return meter.Rate();
}

BeliefScore ScoreBelief(const VariantPtr& variant,
                        const std::vector<SelfPlayGame>& games) {
  BeliefScore score;
  for (const SelfPlayGame& game : games) {
    Playthrough play =
        Playthrough::From(variant, game.record.start_fen()).value();
    for (const uint32_t action : game.record.actions())
      play.Apply(Action(action));
    score.Add(play, /*seed=*/1);
  }
  return score;
}

// Self-play and training in turn.
class SmallRun {
 public:
  SmallRun(const VariantPtr& variant, const proto::RunConfig& config,
           int threads)
      : variant_(variant),
        config_(config),
        threads_(threads),
        random_(config.seed()),
        learner_(config,
                 Trainee::Create(variant, config, nullptr, threads).value()) {
    // Those of the middle of a run.
    proto::SelfPlayConfig& self_play = *config_.mutable_self_play();
    self_play.set_simulations(static_cast<int>(std::sqrt(
        self_play.first_simulations() * self_play.last_simulations())));
  }

  void Play() {
    net = Net::Parse(learner_.NewestNet(), variant_).value();
    const Stopwatch playing;
    SelfPlayBatch batch =
        PlayBatch(*variant_, net, config_.self_play(), random_(),
                  kGamesPerRound, threads_, StopSignal());
    simulations.seconds += playing.Seconds();
    games.clear();
    for (std::optional<SelfPlayGame>& game : batch.games) {
      simulations.count +=
          static_cast<double>(games.emplace_back(*std::move(game)).evaluations);
    }
  }

  void Train() {
    const Stopwatch training;
    for (const SelfPlayGame& game : games) {
      positions_ += game.record.values_size();
      learner_.AddGame(random_(),
                       DecodeGame(*variant_, learner_.encoder(), game.record,
                                  TargetMix::Of(config_.training()))
                           .value(),
                       game.record.values_size(), positions_);
    }
    while (learner_.StepIsDue()) {
      learner_.Step(/*progress=*/0);
      samples.count += config_.training().batch_size();
    }
    samples.seconds += training.Seconds();
  }

  NetPtr net;
  std::vector<SelfPlayGame> games;
  Meter simulations;
  Meter samples;

 private:
  const VariantPtr variant_;
  proto::RunConfig config_;
  const int threads_;
  Random random_;
  Learner learner_;
  int64_t positions_ = 0;
};

}  // namespace

BenchResult RunBench(const VariantPtr& variant, const proto::RunConfig& config,
                     int threads, absl::Duration time) {
  BenchResult result;
  result.perft_nodes = PerftRate(*variant, time * kShortShare);
  const Stopwatch running;
  SmallRun run(variant, config, threads);
  run.Play();
  for (const SelfPlayGame& game : run.games) {
    for (const uint32_t action : game.record.actions()) {
      result.signature = SubSeed(result.signature, action);
    }
  }
  // The first steps load LibTorch's kernels.
  run.Train();
  run.samples = {};
  while (running.Elapsed() < time * (1 - 2 * kShortShare) ||
         run.samples.count == 0) {
    run.Play();
    run.Train();
  }
  result.simulations = run.simulations.Rate();
  result.samples = run.samples.Rate();
  result.evaluations = EvaluationRate(*run.net, run.games, time * kShortShare);
  if (variant->rules().hides_enemies)
    result.belief = ScoreBelief(variant, run.games);
  return result;
}

}  // namespace wildzero
