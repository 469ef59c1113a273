// How far the turn has come, in a game of any kind.
#pragma once

#include <variant>

#include "engine/game/game.h"
#include "engine/game/game_state.h"
#include "engine/game/plain_state.h"

namespace wildzero {

inline Turn TurnOf(const Game& game) {
  return std::visit(
      [](const auto* state) {
        if constexpr (requires { state->turn; }) {
          return state->turn;
        } else {
          return Turn();
        }
      },
      game.state());
}

}  // namespace wildzero
