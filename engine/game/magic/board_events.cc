#include "engine/game/magic/board_events.h"

#include <utility>

#include "engine/rules/position_setup.h"

namespace wildzero {
namespace {

// Takes each piece to `destination(square)` on a board with `tables`.
template <typename Bits, typename Destination>
void Transplant(MagicPosition<Bits>& position, const Tables<Bits>& tables,
                Destination destination) {
  const MagicPosition<Bits> before = position;
  for (const Square square : Each(before.occupied())) position.Lift(square);
  position.tables = &tables;
  for (const Square square : Each(before.occupied())) {
    position.Place(before.At(square), destination(square));
    if (Has(before.castling, square))
      position.castling |= Bit<Bits>(destination(square));
  }
  position.en_passant = 0;
}

// Keeps the right to en passant only if the long step's way is still clear.
template <typename Bits>
void ReviewEnPassant(Position<Bits>& position, Bits passed) {
  position.en_passant = 0;
  if (passed != 0) RestoreEnPassant(position, passed);
}

}  // namespace

template <typename Bits>
void BoardEvents<Bits>::Reshape(MagicPosition<Bits>& position,
                                const Tables<Bits>& tables) {
  const Geometry& board = tables.rules.board;
  const bool grows = board.ranks > position.rules().board.ranks;
  const Bits passed = grows ? 0 : position.en_passant;
  Transplant(position, tables, [&](Square square) {
    return grows && board.RankOf(square) >= ExtraRank(board)
               ? square + board.files
               : square;
  });
  ReviewEnPassant<Bits>(position, passed);
}

template <typename Bits>
void BoardEvents<Bits>::Rotate(MagicPosition<Bits>& position) {
  const Geometry& board = position.rules().board;
  position.castling = 0;
  Transplant(position, *position.tables, [&](Square square) {
    return board.At(board.RankOf(square),
                    board.files - 1 - board.FileOf(square));
  });
}

template <typename Bits>
Bits BoardEvents<Bits>::AwaitingPromotion(const Position<Bits>& position) {
  Bits waiting = 0;
  for (const Color color : kColors) {
    for (const Kind kind : Each(position.rules(color).kinds)) {
      const PieceRules& piece = position.rules(color).pieces[kind];
      if (piece.promotes_to == 0) continue;
      waiting |=
          position.Pieces(color, kind) &
          static_cast<Bits>(piece.forced_promotion & piece.promotion_region);
    }
  }
  return waiting;
}

template <typename Bits>
void BoardEvents<Bits>::AddBacteria(MagicPosition<Bits>& position,
                                    Bits squares) {
  const Kind bacterium = First(Bits64{position.rules(kWhite).living});
  for (const Square square : Each(squares)) position.Place({bacterium}, square);
  ReviewEnPassant<Bits>(position, position.en_passant);
}

template <typename Bits>
void BoardEvents<Bits>::Breed(MagicPosition<Bits>& position) {
  const Bits living = position.PiecesOf(kWhite, position.rules(kWhite).living);
  if (living == 0) return;
  Bits next = 0;
  for (const Square square :
       Each(living | (position.tables->all & ~position.occupied()))) {
    const int around = Count(Surroundings(*position.tables, square) & living);
    if (around == 3 || (around == 2 && Has(living, square)))
      next |= Bit<Bits>(square);
  }
  for (const Square square : Each(living & ~next)) position.Lift(square);
  AddBacteria(position, next & ~living);
}

template struct BoardEvents<Bits64>;
template struct BoardEvents<Bits128>;
template struct BoardEvents<Bits256>;

}  // namespace wildzero
