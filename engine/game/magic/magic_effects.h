// What a move does to the pieces under magic.
#pragma once

#include "engine/game/magic/magic_position.h"

namespace wildzero {
namespace internal {

template <typename Bits>
void Detonate(MagicPosition<Bits>& position, Square centre) {
  const Bits kings = position.Royals(kWhite) | position.Royals(kBlack);
  const Bits blast = Surroundings(*position.tables, centre);
  for (const Square square : Each(blast & position.occupied() & ~kings)) {
    position.Lift(square);
  }
}

template <typename Bits>
void DropPiece(MagicPosition<Bits>& position, Action drop) {
  const Color us = position.side;
  position.TakeFromHand(us, drop.piece(), drop.marks());
  if (Has(position.rules(us).bombs, drop.piece())) {
    Detonate(position, drop.to());
  } else {
    position.Place({drop.piece(), us, false, drop.marks()}, drop.to());
  }
}

// A spell shows both the caster and its victim.
template <typename Bits>
void CastSpell(MagicPosition<Bits>& position, Action spell) {
  const Color us = position.side;
  const Kind stone = position.rules(us).pieces[spell.piece()].petrifies_to;
  Piece victim = position.Lift(spell.to());
  victim.color = us;
  position.Place(stone == kNoKind ? victim : Piece{stone}, spell.to());
  position.marked[kRing] &= ~(Bit<Bits>(spell.from()) | Bit<Bits>(spell.to()));
}

template <typename Bits>
void CastleWithMarks(MagicPosition<Bits>& position, Action move) {
  const Square rook =
      CastlingRook(position.castling & position.by_color[position.side],
                   move.from(), move.type());
  const Marks king_marks = position.MarksOn(move.from());
  const Marks rook_marks = position.MarksOn(rook);
  MovePieces<Bits>(position, move);
  position.SetMarks(move.from(), 0);
  position.SetMarks(rook, 0);
  position.SetMarks(move.to(), king_marks);
  position.SetMarks(RookLanding(move), rook_marks);
}

template <typename Bits>
void MoveWithMarks(MagicPosition<Bits>& position, Action move) {
  const Piece piece = position.At(move.from());
  MovePieces<Bits>(position, move);
  if (Has(position.promoted, move.to())) {
    position.NotePromotion(move.to(),
                           piece.promoted ? piece.born_as : piece.kind);
  }
  if (position.rules().marks == 0) return;
  // A piece that captures is visible from then on.
  position.SetMarks(
      move.to(), move.captures() ? piece.marks & ~MarkBit(kRing) : piece.marks);
  for (Bits& bearers : position.marked) bearers &= position.occupied();
}

}  // namespace internal

// Leaves the turn and the counters as they are.
template <typename Bits>
void MovePiecesByMagic(MagicPosition<Bits>& position, Action move) {
  if (move.type() >= Action::kDrop && !position.rules().magic) {
    MovePieces<Bits>(position, move);
  } else if (move.type() == Action::kDrop) {
    internal::DropPiece(position, move);
  } else if (move.castles()) {
    internal::CastleWithMarks(position, move);
  } else if (move.captures() &&
             Has(position.rules(position.side).spellcasters(), move.piece())) {
    internal::CastSpell(position, move);
  } else {
    internal::MoveWithMarks(position, move);
  }
}

}  // namespace wildzero
