// What a team may know of a game in which pieces are hidden.
#pragma once

#include <vector>

#include "engine/game/game_state.h"

namespace wildzero {

template <typename Bits>
struct Visibility {
  // The pieces on one board that `team` cannot see.
  static Bits Hidden(const GameState<Bits>& state, int board, Color team) {
    const MagicPosition<Bits>& position = state.boards[board].position;
    const Bits enemies = position.by_color[Other(OnBoard(board, team))];
    if (state.rules().fog) return enemies & ~state.fog.memories[team].seen;
    return state.rules().hides_enemies ? enemies
                                       : enemies & position.marked[kRing];
  }
  // Fog keeps rights to castle and the like a secret, even with every piece in
  // sight.
  static bool Obscures(const GameState<Bits>& state, int board, Color team) {
    return state.rules().fog || Hidden(state, board, team) != 0;
  }
  static bool HidesFrom(const GameState<Bits>& state, Color team) {
    return Obscures(state, 0, team) ||
           (state.rules().teams.enabled && Obscures(state, 1, team));
  }

  // One board, without all that is hidden from `team`.
  static MagicPosition<Bits> SeenBoard(const GameState<Bits>& state, int board,
                                       Color team);
  // The wearers of rings that are missing from it, which are known but for
  // their squares. Sorted.
  static std::vector<Piece> Unseen(const GameState<Bits>& state, int board,
                                   Color team);
  // The whole state like that, and without its history.
  static GameState<Bits> View(const GameState<Bits>& state, Color team);
  // Equal for states that look the same to `team`.
  static uint64_t ViewKey(const GameState<Bits>& state, Color team);

  // Whether `team` is told of `action`, which is about to happen.
  static bool Shows(const GameState<Bits>& state, Action action, Color team);

  // What the chooser may usefully try next, from its view alone. One of them is
  // legal, or under fog all, and they name no board.
  static void Tries(const GameState<Bits>& state, ActionList& tries);
};

// The squares that fog hides from `team`. It hides no wall.
SquareSet FogOver(const Game& game, Color team);

extern template struct Visibility<Bits64>;
extern template struct Visibility<Bits128>;
extern template struct Visibility<Bits256>;

}  // namespace wildzero
