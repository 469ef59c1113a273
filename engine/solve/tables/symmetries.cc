#include "engine/solve/tables/symmetries.h"

#include <algorithm>

#include "engine/rules/attacks.h"

namespace wildzero {
namespace {

// The bits of `way` mirror the files, flip the ranks, and swap the two.
SquareMap Isometry(const Geometry& board, int way) {
  SquareMap map{};
  for (Square from = 0; from < board.squares(); ++from) {
    Square to = Has(way, 0) ? board.Mirror(from) : from;
    if (Has(way, 1)) to = board.Flip(to);
    if (Has(way, 2)) to = board.At(board.RankOf(to), board.FileOf(to));
    map[from] = to;
  }
  return map;
}

template <typename Bits>
Bits Image(const SquareMap& map, Bits set) {
  Bits image = 0;
  for (const Square square : Each(set)) image |= Bit<Bits>(map[square]);
  return image;
}

// One piece in the way, on each square in turn, shows the shape of every path.
template <typename Bits>
bool MovesAlike(const Tables<Bits>& tables, const PieceTable<Bits>& piece,
                const SquareMap& map) {
  for (const Square from : Each(tables.all)) {
    for (const Square blocker :
         Each(piece.has_paths ? tables.all : Bit<Bits>(from))) {
      const Reach<Bits> here = ReachOf(tables, piece, from, Bit<Bits>(blocker));
      const Reach<Bits> there =
          ReachOf(tables, piece, map[from], Bit<Bits>(map[blocker]));
      if (Image(map, here.quiet) != there.quiet ||
          Image(map, here.capture) != there.capture)
        return false;
    }
  }
  return piece.long_step_origins == 0 && piece.promotion_region == 0;
}

template <typename Bits>
bool Keeps(const Position<Bits>& position, const SquareMap& map) {
  const auto ends_alike = [&](const SideRules& side) {
    return Image(map, side.goal.region) == side.goal.region &&
           side.move_rules.empty() && side.ending_rules.empty() &&
           side.guarded != Guarded::kNearestA1;
  };
  for (const Square square : Each(position.occupied())) {
    const Color color = position.ColorOn(square);
    const Kind kind = position.kind_on[square];
    if (position.rules(color).pieces[kind].progress != Progress::kNoMove ||
        !MovesAlike(*position.tables, position.tables->piece(color, kind), map))
      return false;
  }
  return std::ranges::all_of(position.rules().sides, ends_alike);
}

}  // namespace

template <typename Bits>
std::vector<SquareMap> SymmetriesOf(const Position<Bits>& position) {
  const Geometry& board = position.rules().board;
  std::vector<SquareMap> maps = {Isometry(board, 0)};
  for (int way = 1; way < (board.files == board.ranks ? 8 : 4); ++way) {
    if (const SquareMap map = Isometry(board, way); Keeps(position, map))
      maps.push_back(map);
  }
  return maps;
}

template std::vector<SquareMap> SymmetriesOf(const Position<Bits64>&);
template std::vector<SquareMap> SymmetriesOf(const Position<Bits128>&);
template std::vector<SquareMap> SymmetriesOf(const Position<Bits256>&);

}  // namespace wildzero
