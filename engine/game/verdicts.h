// How a game at a table ends, and what its mate scores.
#pragma once

#include "engine/game/table.h"

namespace wildzero {

template <typename Bits>
struct Verdicts {
  // An ending after which nothing more can be played. With `quick`, it may
  // overlook a draw by lack of moves, which is slow to find.
  static Outcome Final(const Table<Bits>& table, bool quick);
  // That, or a draw which players would have to claim.
  static Outcome Any(const Table<Bits>& table, bool quick);

  // Of `move`, by a piece that bore `marks`, and which has led to `after`.
  static Blow BlowOf(const Variant& variant, const MagicPosition<Bits>& after,
                     Action move, Marks marks);
};

extern template struct Verdicts<Bits64>;
extern template struct Verdicts<Bits128>;

}  // namespace wildzero
