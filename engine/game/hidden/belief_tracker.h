// Follows a game with hidden pieces for one team, and tells that team's Belief
// only what the team may know.
#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "engine/game/hidden/opponent_model.h"

namespace wildzero {

template <typename Bits>
class Belief;
using BeliefRef = std::variant<const Belief<Bits64>*, const Belief<Bits128>*,
                               const Belief<Bits256>*>;

class BeliefTracker {
 public:
  // The rules of `start` must hide something. `simulations` is about how many a
  // search will have, which sets the number of worlds. `opponent` is as for a
  // Belief.
  static std::unique_ptr<BeliefTracker> Create(
      const Game& start, Color team, int64_t simulations, uint64_t seed,
      OpponentModel* opponent = nullptr);
  virtual ~BeliefTracker() = default;

  // Each action of the game, in order.
  virtual void Apply(Action action) = 0;
  // It lasts as long as the tracker, and follows the game.
  virtual BeliefRef belief() const = 0;
  // By square of the first board, the share of worlds with the enemy king
  // there.
  virtual std::vector<float> EnemyKingOdds() const = 0;
};

}  // namespace wildzero
