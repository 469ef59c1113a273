// How far the turn has come, in a game of any kind.
#pragma once

#include "engine/game/game.h"
#include "engine/game/game_state.h"

namespace wildzero {

inline Turn TurnOf(const Game& game) {
  if (game.rules().plain) return {};
  return WithGameState(game, [](const auto& state) { return state.turn; });
}

}  // namespace wildzero
