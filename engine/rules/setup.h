// A position in plain form, for reading, writing and showing.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/board/bitboard.h"
#include "engine/rules/part_memory.h"
#include "engine/rules/types.h"

namespace wildzero {

inline constexpr int kMaxInHand = 127;
// On one board. Further pieces lose their marks on the way to a hand.
inline constexpr int kMaxMarkedInHand = 48;

struct Piece {
  bool empty() const { return kind == kNoKind; }
  auto operator<=>(const Piece&) const = default;

  Kind kind = kNoKind;
  Color color = kWhite;
  bool promoted = false;
  Marks marks = 0;
  // What a promoted piece was, unless it was the usual pawn.
  uint8_t born_as = kNoKind;
};

struct Setup {
  // Where `color` has pieces of `kinds`.
  SquareSet Find(Color color, KindSet kinds) const {
    SquareSet found = 0;
    for (Square square = 0; square < kMaxSquares; ++square) {
      const Piece& piece = board[square];
      if (!piece.empty() && piece.color == color && Has(kinds, piece.kind)) {
        found |= Bit(square);
      }
    }
    return found;
  }

  std::array<Piece, kMaxSquares> board;
  std::array<std::array<int, kMaxKinds>, 2> hands{};
  std::vector<Piece> marked_in_hand;  // `hands` counts these too.
  Color side = kWhite;
  SquareSet castling = 0;  // The kings and rooks that may still castle.
  SquareSet en_passant = 0;
  // Position explains these.
  SquareSet walls = 0;
  SquareSet gates = 0;
  SquareSet second_board = 0;
  PartMemory memory;
  std::array<int, 2> checks_left{};
  int quiet_plies = 0;
  int move_number = 1;
  // Fields for the state of the game around the board, such as "roll:3".
  std::vector<std::string> extras;
};

}  // namespace wildzero
