#include "tools/bench/belief_score.h"

#include <algorithm>
#include <array>

#include "engine/game/hidden/belief_tracker.h"

namespace wildzero {
namespace {

constexpr int64_t kSimulations = 200;

}  // namespace

void BeliefScore::Add(const Playthrough& play, uint64_t seed) {
  const std::unique_ptr<Game> game = play.start().Clone();
  const Rules& rules = game->rules();
  const std::array trackers = {
      BeliefTracker::Create(*game, kWhite, kSimulations, seed),
      BeliefTracker::Create(*game, kBlack, kSimulations, seed)};
  for (const Action action : play.actions()) {
    if (action.is_move()) {
      const Color us = game->mover();
      const Setup truth = game->Snapshot(0);
      const std::vector<float> odds = trackers[us]->EnemyKingOdds();
      const auto likeliest =
          static_cast<Square>(std::ranges::max_element(odds) - odds.begin());
      ++turns;
      hits +=
          Has(truth.Find(Other(us), rules.sides[Other(us)].royals), likeliest)
              ? 1
              : 0;
      uniform_hits += 1.0 / (rules.board.squares() -
                             Count(truth.Find(us, rules.sides[us].kinds)));
    }
    game->Apply(action);
    for (const auto& tracker : trackers) tracker->Apply(action);
  }
}

}  // namespace wildzero
