#include "tools/bench/bench.h"

#include <atomic>
#include <cmath>
#include <vector>

#include "engine/game/game.h"
#include "engine/game/start.h"
#include "engine/net/net.h"
#include "engine/util/stopwatch.h"
#include "selfplay/self_play.h"
#include "trainer/learner/learner.h"

namespace wildzero {
namespace {

constexpr int kGamesPerRound = 32;
constexpr int kDeepestPerft = 20;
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
  for (; depth < kDeepestPerft; ++depth) {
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
      game->Encode(inputs, {}, nullptr);
      evaluator->Value(inputs);
      game->Apply(Action(action));
    }
    meter.count += record.actions_size();
  }
  meter.seconds = evaluating.Seconds();
  return meter.Rate();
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
        learner_(variant, config,
                 FloatWeights::Initial(variant->features(),
                                       config.net().width(), random_)) {
    // Those of the middle of a run.
    proto::SelfPlayConfig& self_play = *config_.mutable_self_play();
    self_play.set_simulations(static_cast<int>(std::sqrt(
        self_play.first_simulations() * self_play.last_simulations())));
  }

  void Play() {
    net = Net::Parse(learner_.NewestNet(), variant_).value();
    games.resize(kGamesPerRound);
    const uint64_t seed = random_();
    std::atomic<int> next = 0;
    const StopSignal never;
    const Stopwatch playing;
    RunOnThreads(threads_, [&](int /*thread*/) {
      const std::unique_ptr<Evaluator> evaluator = net->NewEvaluator();
      for (int i = next++; i < kGamesPerRound; i = next++) {
        games[i] = *PlaySelf(*variant_, *evaluator, config_.self_play(),
                             SubSeed(seed, i), never);
      }
    });
    simulations.seconds += playing.Seconds();
    for (const SelfPlayGame& game : games)
      simulations.count += static_cast<double>(game.evaluations);
  }

  void Train() {
    const Stopwatch training;
    for (const SelfPlayGame& game : games) {
      positions_ += game.record.values_size();
      learner_.AddGame(
          random_(),
          DecodeGame(*variant_, game.record, config_.training().td_lambda())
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
  return result;
}

}  // namespace wildzero
