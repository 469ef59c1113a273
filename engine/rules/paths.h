// The squares that a piece's strides lead over, from one square.
#pragma once

#include <vector>

#include "engine/board/geometry.h"
#include "engine/rules/rules.h"

namespace wildzero {

struct MovePath {
  struct Stop {
    SquareSet legs;  // Where a lame leap to here can be blocked.
    Square square;
  };

  SquareSet Squares() const;

  ZonedStride stride;
  std::vector<Stop> stops;  // In order, as on an empty board.
};

// Leaves out empty paths. Takes no account of the piece's region.
std::vector<MovePath> TracePaths(const Geometry& board, const PieceRules& piece,
                                 Square from);

}  // namespace wildzero
