// What chance does: dice, cards, gifts and events.
#pragma once

#include "engine/game/game_state.h"

namespace wildzero {

// For a state in which chance acts next.
template <typename Bits>
struct ChanceRules {
  static void Outcomes(const GameState<Bits>& state, ActionList& outcomes);
  static float Probability(const GameState<Bits>& state, Action outcome);
  // The same, with one card standing for all that have its effect.
  static void Branches(const GameState<Bits>& state, ActionList& outcomes);
  static float BranchProbability(const GameState<Bits>& state, Action outcome);

  static void Apply(GameState<Bits>& state, Action outcome);
  // Lets the bacteria on every board breed.
  static void EndRound(GameState<Bits>& state);
};

extern template struct ChanceRules<Bits64>;
extern template struct ChanceRules<Bits128>;
extern template struct ChanceRules<Bits256>;

}  // namespace wildzero
