// The points that a team scores for the manner of its mate.
#pragma once

#include "engine/game/game_state.h"

namespace wildzero {

template <typename Bits>
struct MateBonus {
  // For a game that `ending` has just decided on `board`.
  static uint8_t Points(const GameState<Bits>& state, int board, Ending ending);

  // Of `move`, by a piece that bore `marks`, and which has led to `after`.
  static Blow BlowOf(const Variant& variant, const MagicPosition<Bits>& after,
                     Action move, Marks marks);
};

extern template struct MateBonus<Bits64>;
extern template struct MateBonus<Bits128>;
extern template struct MateBonus<Bits256>;

}  // namespace wildzero
