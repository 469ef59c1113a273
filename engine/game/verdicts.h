// How a game beyond plain turns ends.
#pragma once

#include "engine/game/game_state.h"

namespace wildzero {

template <typename Bits>
struct Verdicts {
  // An ending after which nothing more can be played. With `quick`, it may
  // overlook a draw by lack of moves, which is slow to find.
  static Outcome Final(const GameState<Bits>& state, bool quick);
  // That, or a draw which players would have to claim.
  static Outcome Any(const GameState<Bits>& state, bool quick);
  // Whether the side to move is in check, and has no move as things stand.
  static bool IsMated(const MagicPosition<Bits>& position);
  // The next mate to be judged, unless a card or the other board comes to the
  // rescue before its victim's turn.
  static Outcome PendingMate(const GameState<Bits>& state);
};

extern template struct Verdicts<Bits64>;
extern template struct Verdicts<Bits128>;
extern template struct Verdicts<Bits256>;

}  // namespace wildzero
