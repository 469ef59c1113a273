// Structures and events: what befalls a whole board.
#pragma once

#include "engine/game/magic/magic_position.h"

namespace wildzero {

// Counted from 0, on the board that has it.
inline int ExtraRank(const Geometry& tall) { return (tall.ranks - 1) / 2; }

template <typename Bits>
struct BoardEvents {
  // Moves the pieces to a board with one more structure.
  static void Reshape(MagicPosition<Bits>& position,
                      const Tables<Bits>& tables);
  // A quarter turn clockwise, as White sees it. It promotes nothing.
  static void Rotate(MagicPosition<Bits>& position);
  // The pieces that stand where they would have had to promote.
  static Bits AwaitingPromotion(const Position<Bits>& position);

  // `squares` must be empty.
  static void AddBacteria(MagicPosition<Bits>& position, Bits squares);
  // One generation of Conway's Life.
  static void Breed(MagicPosition<Bits>& position);
};

extern template struct BoardEvents<Bits64>;
extern template struct BoardEvents<Bits128>;
extern template struct BoardEvents<Bits256>;

}  // namespace wildzero
