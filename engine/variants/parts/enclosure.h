// Enclosing lines of enemies, as in reversi.
#pragma once

#include "engine/rules/position.h"

namespace wildzero {

// The enemies between a piece of the side to move on `square` and its others.
template <typename Bits>
Bits Enclosed(const Position<Bits>& position, Square square) {
  const Lines<Bits>& lines = position.tables->lines;
  const Bits stops = ~position.by_color[Other(position.side)];
  const Bits ends =
      lines.Straight(square, stops) | lines.Diagonal(square, stops);
  Bits enclosed = 0;
  for (const Square end : Each(ends & position.by_color[position.side]))
    enclosed |= lines.Between(square, end);
  return enclosed;
}

}  // namespace wildzero
