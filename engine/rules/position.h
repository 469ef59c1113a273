// The state of one board, as a small value to copy.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/part_memory.h"
#include "engine/rules/tables.h"
#include "engine/util/random.h"

namespace wildzero {

// A random number for each piece on each square, and in hand.
inline constexpr Square kHandSquare = kMaxSquares;
inline constexpr auto kPieceKeys = [] {
  std::array<std::array<uint64_t, kMaxSquares + 1>, size_t{2} * kMaxKinds>
      keys{};
  uint64_t index = 0;
  for (auto& row : keys) {
    for (uint64_t& key : row) key = SubSeed(0, index++);
  }
  return keys;
}();

constexpr uint64_t PieceKey(Color color, Kind kind, Square square) {
  return kPieceKeys[2 * kind + color][square];
}

// A hash of a set of squares.
inline uint64_t Fold(Bits64 set) { return Scramble(set); }
inline uint64_t Fold(Bits128 set) {
  return Scramble(LowHalf(set) + Fold(HighHalf(set)));
}
inline uint64_t Fold(const Bits256& set) {
  uint64_t hash = 0;
  for (int i = 0; i < Bits256::kWords; ++i) hash = Scramble(hash + set.word(i));
  return hash;
}

template <typename Bits>
struct Position {
  explicit Position(const Tables<Bits>& source) : tables(&source) {
    kind_on.fill(kNoKind);
  }

  const Rules& rules() const { return tables->rules; }
  const SideRules& rules(Color color) const { return rules().sides[color]; }
  Bits pieces() const { return by_color[kWhite] | by_color[kBlack]; }
  Bits occupied() const { return pieces() | walls; }
  Bits vacant() const { return tables->all & ~occupied(); }
  Color ColorOn(Square square) const {
    return Has(by_color[kBlack], square) ? kBlack : kWhite;
  }
  Bits Pieces(Color color, Kind kind) const {
    return by_color[color] & by_kind[kind];
  }
  Bits PiecesOf(Color color, KindSet kinds) const {
    Bits found = 0;
    for (const Kind kind : Each(kinds)) found |= by_kind[kind];
    return found & by_color[color];
  }
  Bits Royals(Color color) const {
    return PiecesOf(color, rules(color).royals);
  }
  Bits Ownerless() const { return PiecesOf(kWhite, rules().ownerless()); }
  Bits Army(Color color) const { return by_color[color] & ~Ownerless(); }
  // The side that made the last move, if there was one.
  Color last_mover() const { return memory.mid_turn() ? side : Other(side); }
  // The move number's first ply is White's.
  int ply() const { return 2 * (move_number - 1) + side; }

  // Equal for positions that count as a repetition.
  uint64_t Key() const {
    const uint64_t counters =
        side | checks_left[kWhite] << 8 | checks_left[kBlack] << 16;
    return piece_key + Fold(castling ^ en_passant) + Fold(promoted) * 3 +
           counters * 0xd6e8feb86659fd93 + (tables->has_parts ? PartsKey() : 0);
  }

  void Put(Color color, Kind kind, Square square) {
    Toggle(color, kind, square);
    kind_on[square] = kind;
    piece_key += PieceKey(color, kind, square);
  }
  void Remove(Color color, Kind kind, Square square) {
    Toggle(color, kind, square);
    kind_on[square] = kNoKind;
    piece_key -= PieceKey(color, kind, square);
  }
  void AddToHand(Color color, Kind kind, int count) {
    hands[color][kind] += count;
    piece_key += count * PieceKey(color, kind, kHandSquare);
  }

  std::array<Bits, 2> by_color{};
  std::array<Bits, kKindsIn<Bits>> by_kind{};
  Bits straight = 0;  // Pieces that attack as a rook does.
  Bits diagonal = 0;  // Pieces that attack as a bishop does.
  Bits promoted = 0;
  Bits castling = 0;    // The kings and rooks that may still castle.
  Bits en_passant = 0;  // Only squares where the capture is legal.
  Bits walls = 0;
  // Pieces that have not moved, and so may gate or make their `first_moves`.
  Bits gates = 0;
  // In Alice chess, where no two pieces have one square, those on board B.
  Bits second_board = 0;
  const Tables<Bits>* tables;
  uint64_t piece_key = 0;
  std::array<uint8_t, kSquaresIn<Bits>> kind_on;
  std::array<std::array<uint8_t, kKindsIn<Bits>>, 2> hands{};
  int move_number = 1;
  int quiet_plies = 0;
  PartMemory memory;
  std::array<uint8_t, 2> checks_left{};
  uint8_t en_passant_victim = 0;
  Color side = kWhite;

 private:
  [[gnu::noinline]] uint64_t PartsKey() const {
    const uint64_t step = memory.mid_turn()
                              ? memory.moves_made | memory.wall_due << 8 |
                                    memory.last_origin() << 16 |
                                    int64_t{memory.last_move.to()} << 24
                              : 0;
    return Fold(walls) * 5 + Fold(gates) * 7 + Fold(second_board) * 11 +
           Scramble(step) * 13;
  }

  void Toggle(Color color, Kind kind, Square square) {
    const Bits bit = Bit<Bits>(square);
    const PieceTable<Bits>& piece = tables->piece(color, kind);
    by_color[color] ^= bit;
    by_kind[kind] ^= bit;
    straight ^= piece.straight ? bit : 0;
    diagonal ^= piece.diagonal ? bit : 0;
  }
};

}  // namespace wildzero
