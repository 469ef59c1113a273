// The positions among which a game can go round and round: those with the same
// pieces, the same checks left, and pawns on the same squares. It numbers them.
//
// A pawn, here, is any piece whose every move is progress. The rest are free.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rules/position.h"
#include "engine/solve/tables/symmetries.h"

namespace wildzero {

inline constexpr int kMostFreePieces = 8;

// The free pieces' squares, in a slice's own order, and the side to move.
struct Placement {
  std::array<uint8_t, kMostFreePieces> squares;
  Color side;
};

template <typename Bits>
class Slice {
 public:
  struct FreePiece {
    Color color;
    Kind kind;
  };

  // Equal for the positions of one slice.
  static uint64_t KeyOf(const Position<Bits>& position);
  static Bits PawnsOf(const Position<Bits>& position);

  // That of `model`, which has no castling or en passant. `tables` are for its
  // rules, and must outlive this.
  Slice(const Tables<Bits>& tables, const Position<Bits>& model);

  int64_t size() const { return size_; }
  const std::vector<FreePiece>& pieces() const { return pieces_; }
  const Tables<Bits>& tables() const { return *frame_.tables; }

  Placement PlacementOf(const Position<Bits>& position) const;
  Placement PlacementAt(int64_t index) const;
  // Empty if two pieces share a square.
  std::optional<Position<Bits>> PositionOf(const Placement& placement) const;

  int64_t IndexOf(const Placement& placement) const {
    return IndexUnder(to_corner_[placement.squares[0]][0], placement);
  }
  // On an axis of symmetry, one position has several.
  template <typename Visit>
  void ForEachIndex(const Placement& placement, Visit visit) const {
    for (const SquareMap& map : to_corner_[placement.squares[0]])
      visit(IndexUnder(map, placement));
  }

 private:
  // Like pieces, whose order does not matter.
  struct Group {
    int first;  // Among the pieces.
    int count;
    // Each way to place them, as `count` rising squares.
    std::vector<uint8_t> ways = {};
    uint32_t way_count = 0;
  };

  void AddGroup(const FreePiece& piece, int count);
  void ConfineFirstPiece(const std::vector<SquareMap>& symmetries);
  int64_t IndexUnder(const SquareMap& map, const Placement& placement) const;

  Position<Bits> frame_;  // Without the free pieces.
  std::vector<FreePiece> pieces_;
  std::vector<Group> groups_;
  // By the first piece's square, the symmetries that take it to the corner of
  // the board to which it is confined.
  std::array<std::vector<SquareMap>, kMaxSquares> to_corner_;
  SquareMap place_in_corner_{};
  int64_t size_ = 2;
};

// The ways to choose some of the squares below a square.
inline constexpr auto kBinomials = [] {
  std::array<std::array<int64_t, kMaxSquares + 1>, kMostFreePieces + 1> table{};
  table[0].fill(1);
  for (int chosen = 1; chosen <= kMostFreePieces; ++chosen) {
    for (int n = 1; n <= kMaxSquares; ++n)
      table[chosen][n] = table[chosen][n - 1] + table[chosen - 1][n - 1];
  }
  return table;
}();

template <typename Bits>
inline int64_t Slice<Bits>::IndexUnder(const SquareMap& map,
                                       const Placement& placement) const {
  int64_t index = placement.side;
  for (const Group& group : groups_) {
    index *= group.way_count;
    if (group.count == 1) [[likely]] {
      const Square square = map[placement.squares[group.first]];
      index += group.first == 0 ? place_in_corner_[square] : square;
      continue;
    }
    Bits squares = 0;
    for (int i = 0; i < group.count; ++i)
      squares |= Bit<Bits>(map[placement.squares[group.first + i]]);
    for (int chosen = 0; const Square square : Each(squares))
      index += kBinomials[++chosen][square];
  }
  return index;
}

extern template class Slice<Bits64>;
extern template class Slice<Bits128>;
extern template class Slice<Bits256>;

}  // namespace wildzero
