#include "engine/rules/paths.h"

#include <cstdlib>

namespace wildzero {
namespace {

int Sign(int number) {
  return static_cast<int>(number > 0) - static_cast<int>(number < 0);
}

int Wrapped(const Geometry& board, int file) {
  return (file % board.files + board.files) % board.files;
}

// A lame leap goes straight until what is left of it is diagonal.
SquareSet Legs(const Geometry& board, Square from, int files, int ranks) {
  SquareSet legs = 0;
  int file = board.FileOf(from);
  int rank = board.RankOf(from);
  while (std::abs(files) > 1 || std::abs(ranks) > 1) {
    const int across = std::abs(files) >= std::abs(ranks) ? Sign(files) : 0;
    const int along = std::abs(ranks) >= std::abs(files) ? Sign(ranks) : 0;
    file += across;
    rank += along;
    files -= across;
    ranks -= along;
    legs |= Bit(board.At(Wrapped(board, file), rank));
  }
  return legs;
}

// Turns a diagonal ray that would leave by one edge, but not by a corner.
void Bounce(const Geometry& board, const PieceRules& piece, Square at,
            Stride& stride) {
  const bool side =
      !piece.cylindrical && !board.Holds(board.FileOf(at) + stride.files, 0);
  const bool end = !board.Holds(0, board.RankOf(at) + stride.ranks);
  if (side && !end) stride.files = -stride.files;
  if (end && !side) stride.ranks = -stride.ranks;
}

// Makes the next leap the present one, and finds the one after it.
void Advance(Stride& stride) {
  const Stride last = stride;
  stride.files = last.next_files;
  stride.ranks = last.next_ranks;
  if (last.course == Stride::kCrooked) {
    stride.next_files = last.files;
    stride.next_ranks = last.ranks;
  } else if (last.course == Stride::kCircular) {
    // Two leaps turn by a right angle on a circle of eight, and by two on one
    // of four.
    const int left =
        Sign(last.files * last.next_ranks - last.ranks * last.next_files);
    const bool of_four =
        last.files * last.next_files + last.ranks * last.next_ranks == 0;
    stride.next_files = of_four ? -last.files : -left * last.ranks;
    stride.next_ranks = of_four ? -last.ranks : left * last.files;
  }
}

std::vector<MovePath::Stop> Trace(const Geometry& board,
                                  const PieceRules& piece, Square from,
                                  Stride stride) {
  const bool bounces = piece.reflective && std::abs(stride.files) == 1 &&
                       std::abs(stride.ranks) == 1;
  const bool hops = stride.way >= Stride::kHopper;
  size_t length = hops ? Stride::kUnlimited : stride.range;
  if (stride.hurdle_is_adjacent) length = 2;
  std::vector<MovePath::Stop> stops;
  for (Square at = from; stops.size() < length; at = stops.back().square) {
    if (at != from && stride.course != Stride::kStraight) {
      Advance(stride);
    } else if (at != from && bounces) {
      Bounce(board, piece, at, stride);
    }
    int file = board.FileOf(at) + stride.files;
    const int rank = board.RankOf(at) + stride.ranks;
    if (piece.cylindrical) file = Wrapped(board, file);
    if (!board.Holds(file, rank) || board.At(file, rank) == from) break;
    const SquareSet legs = stride.way == Stride::kLame
                               ? Legs(board, at, stride.files, stride.ranks)
                               : 0;
    stops.push_back({legs & ~Bit(from), board.At(file, rank)});
  }
  return stops;
}

}  // namespace

SquareSet MovePath::Squares() const {
  SquareSet squares = 0;
  for (const Stop& stop : stops) squares |= Bit(stop.square);
  return squares;
}

std::vector<MovePath> TracePaths(const Geometry& board, const PieceRules& piece,
                                 Square from) {
  std::vector<MovePath> paths;
  for (const ZonedStride& stride : piece.strides) {
    if (!Has(stride.from, from)) continue;
    paths.push_back({stride, Trace(board, piece, from, stride)});
    if (paths.back().stops.empty()) paths.pop_back();
  }
  return paths;
}

}  // namespace wildzero
