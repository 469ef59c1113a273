#include "selfplay/games/self_play.h"

#include <atomic>
#include <cmath>

#include "absl/strings/str_join.h"
#include "engine/notation/game_fen.h"
#include "engine/player/plies.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/start.h"
#include "selfplay/games/self_play_search.h"

namespace wildzero {
namespace {

// Weights of up to 14 bits take two bytes. Moves that round to 0 are left out.
constexpr float kPolicyScale = 4096;

// A game that is being recorded and searched.
struct Session {
  void Play(Action action) {
    record.add_actions(action.bits());
    game.Apply(action);
    search.Observe(action);
  }

  Game& game;
  SelfPlaySearch& search;
  proto::GameRecord& record;
};

// Stops short of any move that would end the game.
void PlayOpening(int plies, Random& random, Session& session) {
  while (plies > 0) {
    const Action action = session.game.RandomAction(random);
    const std::unique_ptr<Game> trial = session.game.Clone();
    trial->Apply(action);
    if (trial->outcome().over()) break;
    if (!action.is_chance() && !trial->memory().wall_due) --plies;
    session.Play(action);
  }
  session.record.set_opening_actions(session.record.actions_size());
}

void RecordTargets(const Decision& result, proto::GameRecord& record) {
  record.add_values(result.value_for_white);
  record.add_draws(result.draw);
  const int before = record.policy_actions_size();
  for (const Decision::Target& target : result.policy) {
    auto weight =
        static_cast<uint32_t>(std::lround(target.probability * kPolicyScale));
    // So that no target is ever empty.
    if (weight == 0 && target.move == result.move) weight = 1;
    if (weight == 0) continue;
    record.add_policy_actions(target.move.bits());
    record.add_policy_weights(weight);
  }
  record.add_policy_sizes(record.policy_actions_size() - before);
}

}  // namespace

absl::StatusOr<SelfPlaySearch::Factory> FindSelfPlaySearch(
    const proto::SelfPlayConfig& config) {
  if (const auto* found = SelfPlaySearches::Find(config.search()))
    return *found;
  return BadInput("self_play.search cannot be ", Quote(config.search()),
                  "; use one of ",
                  absl::StrJoin(SelfPlaySearches::Names(), ", "));
}

proto::GameRecord::Result StoredResult(Result result) {
  static_assert(
      static_cast<int>(Result::kWhiteWins) == proto::GameRecord::WHITE_WINS &&
      static_cast<int>(Result::kBlackWins) == proto::GameRecord::BLACK_WINS &&
      static_cast<int>(Result::kDraw) == proto::GameRecord::DRAW);
  return static_cast<proto::GameRecord::Result>(result);
}

std::optional<SelfPlayGame> PlaySelf(const Variant& variant,
                                     Evaluator& evaluator,
                                     const proto::SelfPlayConfig& config,
                                     uint64_t seed, const StopSignal& stop) {
  Random random(seed);
  SelfPlayGame played;
  proto::GameRecord& record = played.record;
  record.set_fingerprint(variant.fingerprint());
  record.set_start_fen(DrawStart(variant, random));
  const std::unique_ptr<Game> game =
      NewGame(variant, record.start_fen()).value();
  const std::unique_ptr<SelfPlaySearch> search =
      FindSelfPlaySearch(config).value()(*game, evaluator, config, seed);
  Session session{*game, *search, record};
  PlayOpening(RandomIndex(random, config.random_plies() + 1), random, session);

  Outcome outcome;
  for (int plies = 0; !outcome.over(); outcome = game->outcome()) {
    if (stop.requested()) return std::nullopt;
    if (plies == config.max_plies() * variant.rules().boards()) {
      outcome = {Result::kDraw, Ending::kMoveCap};
      break;
    }
    if (game->at_chance()) {
      session.Play(game->RandomAction(random));
      continue;
    }
    const Decision& result = session.search.Decide(random);
    RecordTargets(result, record);
    const Action action = game->Attempt(result.move);
    session.Play(action);
    if (EndsPly(*game, action)) ++plies;
  }
  record.set_result(StoredResult(outcome.result));
  record.set_capped(outcome.ending == Ending::kMoveCap);
  played.evaluations = session.search.evaluations();
  return played;
}

SelfPlayBatch PlayBatch(const Variant& variant, const NetPtr& net,
                        const proto::SelfPlayConfig& config, uint64_t seed,
                        int games, int threads, const StopSignal& stop) {
  SelfPlayBatch batch;
  batch.games.resize(games);
  // A batch needs many searches, which mostly wait for it.
  if (IsBatched(net)) threads = games;
  std::vector<absl::Duration> times(threads);
  std::atomic<int> next = 0;
  RunOnThreads(threads, [&](int thread) {
    const absl::Duration before = ThreadCpuTime();
    const std::unique_ptr<Evaluator> evaluator = NewEvaluator(net);
    for (int i = next++; i < games; i = next++) {
      batch.games[i] =
          PlaySelf(variant, *evaluator, config, SubSeed(seed, i), stop);
    }
    times[thread] = ThreadCpuTime() - before;
  });
  for (const absl::Duration time : times) batch.processor_time += time;
  return batch;
}

}  // namespace wildzero
