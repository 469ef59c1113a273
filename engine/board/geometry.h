// The shape of a board, and the names of its squares and regions.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/board/bitboard.h"

namespace wildzero {

inline constexpr int kMaxFiles = 26;

struct Geometry {
  bool IsPossible() const {
    return files >= 1 && files <= kMaxFiles && ranks >= 2 &&
           ranks <= kMaxSquares && squares() <= kMaxSquares;
  }
  int squares() const { return files * ranks; }
  int FileOf(Square square) const { return square % files; }
  int RankOf(Square square) const { return square / files; }
  Square At(int file, int rank) const { return rank * files + file; }
  bool Holds(int file, int rank) const {
    return file >= 0 && file < files && rank >= 0 && rank < ranks;
  }
  bool IsLight(Square square) const {
    return (FileOf(square) + RankOf(square)) % 2 == 1;
  }
  // Swaps the first and last ranks.
  Square Flip(Square square) const {
    return At(FileOf(square), ranks - 1 - RankOf(square));
  }
  // Swaps the first and last files.
  Square Mirror(Square square) const {
    return At(files - 1 - FileOf(square), RankOf(square));
  }
  SquareSet FlipSet(SquareSet set) const;
  SquareSet MirrorSet(SquareSet set) const;

  // The rectangle with these corners.
  SquareSet Box(Square corner, Square opposite) const;
  SquareSet All() const { return Box(0, squares() - 1); }
  SquareSet Rank(int rank) const {
    return Box(At(0, rank), At(files - 1, rank));
  }
  SquareSet File(int file) const {
    return Box(At(file, 0), At(file, ranks - 1));
  }

  std::string Name(Square square) const;
  // Takes a square's name off the front of `text`, or returns kNoSquare.
  Square ConsumeSquare(std::string_view& text) const;
  // One entry of a region, as proto/variant.proto describes them.
  absl::StatusOr<SquareSet> ParseRegion(std::string_view text) const;

  int files = 8;
  int ranks = 8;
};

}  // namespace wildzero
