// A variant's rules as look-up tables for one width of board.
#pragma once

#include <array>
#include <vector>

#include "engine/board/lines.h"
#include "engine/rules/paths.h"
#include "engine/rules/rules.h"

namespace wildzero {

// Positions on narrow boards have room for fewer kinds, to stay small.
template <typename Bits>
inline constexpr int kKindsIn = sizeof(Bits) == sizeof(Bits64) ? 12 : kMaxKinds;

template <typename Bits>
bool Fits(const Rules& rules) {
  return rules.LargestBoard().squares() <= kSquaresIn<Bits> &&
         rules.kind_count() <= kKindsIn<Bits>;
}

// Calls `use` with an empty set of the least width that fits the rules.
template <typename Use>
auto WithWidthOf(const Rules& rules, const Use& use) {
  if (Fits<Bits64>(rules)) return use(Bits64{});
  if (Fits<Bits128>(rules)) return use(Bits128{});
  return use(Bits256{});
}

template <typename Bits>
struct Reach {
  Bits quiet = 0;    // Where a piece could go if the square were empty.
  Bits capture = 0;  // Where it could capture if an enemy stood there.
};

// A quiet move that needs a clear way, such as a pawn's double step.
template <typename Bits>
struct LongStep {
  Bits passed;
  Square to;
  bool en_passant;
};

// Leaps, rook and bishop lines and long steps have fast tables. Every other way
// of moving is a path, which is walked square by square.
template <typename Bits>
struct PieceTable {
  template <typename T>
  using BySquare = std::array<T, kSquaresIn<Bits>>;

  bool straight = false;
  bool diagonal = false;
  bool has_paths = false;
  Bits long_step_origins = 0;
  Bits region = 0;
  Bits promotion_region = 0;
  BySquare<Reach<Bits>> leaps{};
  BySquare<Bits> leapers{};  // The squares from which a leap captures here.
  BySquare<std::vector<LongStep<Bits>>> long_steps;
  BySquare<std::vector<MovePath>> paths;
};

template <typename Bits>
struct SideTable {
  KindSet leap_attackers = 0;
  KindSet path_attackers = 0;
  // Whether pin and check masks decide the legality of this side's plain moves.
  bool masks_suffice = false;
  std::vector<PieceTable<Bits>> pieces;
};

template <typename Bits>
struct Tables {
  // `source` must outlive the tables.
  explicit Tables(const Rules& source);

  const PieceTable<Bits>& piece(Color color, Kind kind) const {
    return sides[color].pieces[kind];
  }

  const Rules& rules;
  const bool has_parts;  // The rules', kept at hand.
  Lines<Bits> lines;
  Bits all = 0;
  Bits light = 0;
  std::array<Bits, kSquaresIn<Bits>> neighbours{};
  std::array<SideTable<Bits>, 2> sides;
  // Whether a game can end in any way but mate, stalemate or a draw.
  bool has_special_endings = false;
};

extern template struct Tables<Bits64>;
extern template struct Tables<Bits128>;
extern template struct Tables<Bits256>;

}  // namespace wildzero
