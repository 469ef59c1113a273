// The ways in which the position on one board ends a game.
#pragma once

#include "engine/rules/position.h"

namespace wildzero {

// What `verdict` on `color` comes to.
template <typename Bits>
Result Judge(const Position<Bits>& position, Verdict verdict, Color color);

// A draw, unless the rules break ties.
template <typename Bits>
Outcome Tie(const Position<Bits>& position, Ending ending) {
  return {Judge(position, Verdict::kDraws, position.side), ending};
}

namespace internal {
template <typename Bits>
Outcome FindSpecialEnding(const Position<Bits>& position);
}  // namespace internal

// An ending that holds whatever moves there are: a lost king, the last check,
// a goal reached, extinction, or one of a side's `ending_rules`.
template <typename Bits>
Outcome SpecialEnding(const Position<Bits>& position) {
  if (!position.tables->has_special_endings) return {};
  return internal::FindSpecialEnding(position);
}

// Mate or stalemate, for a position without a move.
template <typename Bits>
Outcome EndingWithoutMoves(const Position<Bits>& position);

// A draw by quiet moves, dead material, the length of the game, or one of the
// side's `draw_rules`.
template <typename Bits>
Outcome DrawByRule(const Position<Bits>& position);

}  // namespace wildzero
