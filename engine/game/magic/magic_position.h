// A position whose pieces may bear marks, on the board and in hand.
#pragma once

#include <algorithm>
#include <array>

#include "absl/container/inlined_vector.h"
#include "engine/rules/make_move.h"
#include "engine/rules/setup.h"

namespace wildzero {

template <typename Bits>
struct MagicPosition : Position<Bits> {
  explicit MagicPosition(const Position<Bits>& plain) : Position<Bits>(plain) {
    born_as.fill(kNoKind);
  }

  Marks MarksOn(Square square) const {
    Marks marks = 0;
    for (int mark = 0; mark < kMarkCount; ++mark) {
      if (Has(marked[mark], square)) marks |= MarkBit(mark);
    }
    return marks;
  }
  Bits AnyMarked() const {
    return marked[kIntelligent] | marked[kRing] | marked[kCloak] |
           marked[kJumper];
  }
  void SetMarks(Square square, Marks marks) {
    for (int mark = 0; mark < kMarkCount; ++mark) {
      marked[mark] &= ~Bit<Bits>(square);
      if (Has(marks, mark)) marked[mark] |= Bit<Bits>(square);
    }
  }

  Piece At(Square square) const {
    const bool was_promoted = Has(this->promoted, square);
    return {this->kind_on[square], this->ColorOn(square), was_promoted,
            MarksOn(square), was_promoted ? born_as[square] : uint8_t{kNoKind}};
  }

  // `square` must be empty.
  void Place(Piece piece, Square square) {
    if (Has(this->rules().ownerless(), piece.kind))
      piece = {piece.kind, kWhite};
    this->Put(piece.color, piece.kind, square);
    SetMarks(square, piece.marks);
    if (piece.promoted) NotePromotion(square, piece.born_as);
  }

  Piece Lift(Square square) {
    const Piece piece = At(square);
    this->Remove(piece.color, piece.kind, square);
    this->promoted &= ~Bit<Bits>(square);
    SetMarks(square, 0);
    if (Has(this->castling, square)) {
      this->castling ^= Bit<Bits>(square);
      internal::TidyCastling(*this);
    }
    return piece;
  }

  // The piece on `square` was once a `pawn`, or the usual one if kNoKind.
  void NotePromotion(Square square, Kind pawn) {
    const Kind usual = this->rules(this->ColorOn(square))
                           .pieces[this->kind_on[square]]
                           .promoted_from;
    if (!this->rules().marks_promotions || usual == kNoKind) return;
    this->promoted |= Bit<Bits>(square);
    born_as[square] = pawn == usual ? kNoKind : pawn;
  }

  // A piece that the hand has no use or room for is lost.
  void Receive(Color color, Kind kind, Marks marks) {
    if (!Has(this->rules(color).kinds, kind) ||
        this->hands[color][kind] == kMaxInHand)
      return;
    this->AddToHand(color, kind, 1);
    if (marks == 0 || marked_in_hand.size() == kMaxMarkedInHand) return;
    const Piece piece{kind, color, false, marks};
    marked_in_hand.insert(std::ranges::upper_bound(marked_in_hand, piece),
                          piece);
  }

  void TakeFromHand(Color color, Kind kind, Marks marks) {
    this->AddToHand(color, kind, -1);
    if (marks == 0) return;
    marked_in_hand.erase(
        std::ranges::find(marked_in_hand, Piece{kind, color, false, marks}));
  }

  uint64_t KeyWithMarks() const {
    uint64_t key = this->Key() + this->rules().shape;
    if (this->rules().marks == 0) return key;
    for (const Bits bearers : marked) key = Scramble(key) + Fold(bearers);
    for (const Piece& piece : marked_in_hand) {
      key += Scramble(PieceKey(piece.color, piece.kind, kHandSquare) +
                      piece.marks);
    }
    return key;
  }

  std::array<Bits, kMarkCount> marked{};
  // As Piece::born_as, for the squares in `promoted`.
  std::array<uint8_t, kSquaresIn<Bits>> born_as;
  absl::InlinedVector<Piece, 6> marked_in_hand;  // Sorted.
};

// The squares around one, which on a cylinder go round the back.
template <typename Bits>
Bits Surroundings(const Tables<Bits>& tables, Square square) {
  const Geometry& board = tables.rules.board;
  Bits around = tables.neighbours[square];
  const int file = board.FileOf(square);
  if (tables.rules.cylinder && (file == 0 || file == board.files - 1)) {
    const Square opposite = board.Mirror(square);
    around |=
        tables.lines.AlongFile(opposite, tables.all) | Bit<Bits>(opposite);
  }
  return around & ~Bit<Bits>(square);
}

}  // namespace wildzero
