// What a player may do in a game beyond plain turns, and whose turn comes after
// it.
#pragma once

#include "engine/game/game_state.h"

namespace wildzero {

// For a state in which a player acts next. Actions here name no board.
template <typename Bits>
struct Turns {
  // The legal moves and picks in `position`, which is the state's own or a view
  // of it. A pass is among them if there is none, or the mover is ahead on
  // time.
  static void List(const GameState<Bits>& state,
                   const MagicPosition<Bits>& position, ActionList& actions);
  // Under "worst", puts picks in place of the moves that their owner decides.
  // After a pick, keeps only that piece's moves.
  static void ApplyPicks(const Turn& turn, const MagicPosition<Bits>& position,
                         ActionList& moves);

  static void Apply(GameState<Bits>& state, Action action);
};

extern template struct Turns<Bits64>;
extern template struct Turns<Bits128>;
extern template struct Turns<Bits256>;

}  // namespace wildzero
