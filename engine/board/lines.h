// Rook and bishop attacks on a board of any shape.
#pragma once

#include <array>

#include "engine/board/bitboard.h"
#include "engine/board/geometry.h"

namespace wildzero {

// Uses the obstruction difference, whose tables are small enough to leave the
// cache to the net.
template <typename Bits>
class Lines {
 public:
  explicit Lines(const Geometry& board) {
    for (Square square = 0; square < board.squares(); ++square) {
      lines_[square] = {Trace(board, square, 1, 0), Trace(board, square, 0, 1),
                        Trace(board, square, 1, 1),
                        Trace(board, square, -1, 1)};
    }
  }

  Bits Straight(Square from, Bits occupied) const {
    return lines_[from][0].Reach(occupied) | lines_[from][1].Reach(occupied);
  }
  Bits Diagonal(Square from, Bits occupied) const {
    return lines_[from][2].Reach(occupied) | lines_[from][3].Reach(occupied);
  }
  Bits AlongFile(Square from, Bits occupied) const {
    return lines_[from][1].Reach(occupied);
  }

  // The squares strictly between two on one line; none if there is no line.
  Bits Between(Square a, Square b) const {
    const Square low = a < b ? a : b;
    const Square high = a < b ? b : a;
    for (const Line& line : lines_[low]) {
      if (Has(line.above, high)) return line.above & (Bit<Bits>(high) - 1);
    }
    return 0;
  }

 private:
  // A line through a square, without it, split into lower and higher squares.
  struct Line {
    Bits Reach(Bits occupied) const {
      const Bits higher = above & occupied;
      const Bits nearest_lower = Bit<Bits>(Last((below & occupied) | 1));
      return (below | above) & (higher ^ (higher - nearest_lower));
    }

    Bits below = 0;
    Bits above = 0;
  };

  static Bits Ray(const Geometry& board, Square from, int files, int ranks) {
    Bits ray = 0;
    int file = board.FileOf(from) + files;
    int rank = board.RankOf(from) + ranks;
    for (; board.Holds(file, rank); file += files, rank += ranks) {
      ray |= Bit<Bits>(board.At(file, rank));
    }
    return ray;
  }

  static Line Trace(const Geometry& board, Square from, int files, int ranks) {
    return {Ray(board, from, -files, -ranks), Ray(board, from, files, ranks)};
  }

  std::array<std::array<Line, 4>, kSquaresIn<Bits>> lines_;
};

}  // namespace wildzero
