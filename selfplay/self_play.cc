#include "selfplay/self_play.h"

#include <cmath>

#include "engine/game/start.h"
#include "engine/search/gumbel.h"

namespace wildzero {
namespace {

// Weights of up to 14 bits take two bytes. Moves that round to 0 are left out.
constexpr float kPolicyScale = 4096;

void Play(Action action, Game& game, proto::GameRecord& record) {
  record.add_actions(action.bits());
  game.Apply(action);
}

// Stops short of any move that would end the game.
void PlayOpening(int plies, Random& random, Game& game,
                 proto::GameRecord& record) {
  while (plies > 0) {
    const Action action = RandomAction(game, random);
    const std::unique_ptr<Game> trial = game.Clone();
    trial->Apply(action);
    if (trial->outcome().over()) break;
    if (!game.at_chance()) --plies;
    Play(action, game, record);
  }
  record.set_opening_actions(record.actions_size());
}

void RecordTargets(const GumbelResult& result, proto::GameRecord& record) {
  record.add_values(result.value_for_white);
  record.add_draws(result.draw);
  const int before = record.policy_actions_size();
  for (const GumbelResult::Target& target : result.policy) {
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
  PlayOpening(RandomIndex(random, config.random_plies() + 1), random, *game,
              record);

  GumbelSearch search(*game, evaluator, config);
  Outcome outcome;
  for (; !outcome.over(); outcome = game->outcome()) {
    if (stop.requested()) return std::nullopt;
    if (record.values_size() == config.max_plies()) {
      outcome = {Result::kDraw, Ending::kMoveCap};
      break;
    }
    if (game->at_chance()) {
      Play(RandomAction(*game, random), *game, record);
    } else {
      const GumbelResult& result = search.Run(random);
      RecordTargets(result, record);
      Play(result.move, *game, record);
    }
  }
  record.set_result(StoredResult(outcome.result));
  record.set_capped(outcome.ending == Ending::kMoveCap);
  played.evaluations = search.evaluations();
  return played;
}

}  // namespace wildzero
