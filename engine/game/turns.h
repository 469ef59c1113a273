// What a player may do at a table, and whose turn comes after it.
#pragma once

#include "engine/game/table.h"

namespace wildzero {

// For a table at which a player acts next. Actions here name no board.
template <typename Bits>
struct Turns {
  // The legal moves and picks in `position`, which is the table's own or a view
  // of it, or else a pass.
  static void List(const Table<Bits>& table,
                   const MagicPosition<Bits>& position, ActionList& actions);
  // Under "worst", puts picks in place of the moves that their owner decides.
  // After a pick, keeps only that piece's moves.
  static void ApplyPicks(const Turn& turn, const MagicPosition<Bits>& position,
                         ActionList& moves);

  static void Apply(Table<Bits>& table, Action action);
};

extern template struct Turns<Bits64>;
extern template struct Turns<Bits128>;

}  // namespace wildzero
