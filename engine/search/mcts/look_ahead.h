// How MCTS plays a game on. Where a board has both of its moves before the
// other has any, and dice decide them, the other's rolls and moves would use up
// a search before it came to the reply on its own. So it keeps to one board.
#pragma once

#include "engine/game/game_state.h"
#include "engine/game/plain_state.h"
#include "engine/game/verdicts.h"

namespace wildzero {

inline bool KeepsToOneBoard(const Rules& rules) {
  return rules.teams.board_by_board && !rules.dice.empty();
}

template <typename Bits>
void LookAhead(PlainState<Bits>& state, Action action) {
  state.Apply(action);
}

// The other board still has its turn if a mate is to be judged there, or if the
// action was to wait for it.
template <typename Bits>
void LookAhead(GameState<Bits>& state, Action action) {
  state.Apply(action);
  const int board = action.board();
  if (state.turn.board == board || !KeepsToOneBoard(state.rules())) return;
  if (action.type() != Action::kPass &&
      !Verdicts<Bits>::IsMated(state.position()))
    state.turn.board = board;
}

// Whether the way from `root` to `state` may have left out turns of the other
// board, in which the game could have ended.
template <typename Bits>
bool MayHaveSkipped(const PlainState<Bits>& /*root*/,
                    const PlainState<Bits>& /*state*/) {
  return false;
}

template <typename Bits>
bool MayHaveSkipped(const GameState<Bits>& root, const GameState<Bits>& state) {
  return KeepsToOneBoard(root.rules()) &&
         state.boards[root.turn.board].position.move_number !=
             root.position().move_number;
}

}  // namespace wildzero
