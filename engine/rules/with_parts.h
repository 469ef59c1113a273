// Listing and making moves where rule parts have a say. These are out of line,
// so that other rules pay one test of Rules::has_parts.
#pragma once

#include "absl/functional/function_ref.h"
#include "engine/rules/position.h"

namespace wildzero {

template <typename Bits>
struct WithParts {
  // As GenerateMoves(), MovePieces() and MakeMove().
  static void GenerateMoves(const Position<Bits>& position, ActionList& moves);
  static void MovePieces(Position<Bits>& position, Action move);
  static void MakeMove(Position<Bits>& position, Action move,
                       absl::FunctionRef<void()> move_pieces);

  // The pass of the side to move, which must have a piece.
  static Action Rest(const Position<Bits>& position);
  // Grants the side to move those of `passed` on which it can take a piece en
  // passant, though they are of several long steps.
  static void OfferEachEnPassant(Position<Bits>& position, Bits passed);
};

extern template struct WithParts<Bits64>;
extern template struct WithParts<Bits128>;
extern template struct WithParts<Bits256>;

// The square that a move which captures_on_the_way() clears.
inline Square VictimOnTheWay(const Geometry& board, Action move) {
  const int index = move.extra_value();
  return move.from() + (index / 3 - 1) * board.files + index % 3 - 1;
}

}  // namespace wildzero
