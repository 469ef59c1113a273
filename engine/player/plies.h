// Counting plies, of which a move and the wall that follows it are one.
#pragma once

#include "engine/game/game.h"

namespace wildzero {

// Whether `action`, which has just been applied to `after`, completes a ply.
inline bool EndsPly(const Game& after, Action action) {
  return (action.is_move() || action.type() == Action::kWall) &&
         !after.memory().wall_due;
}

}  // namespace wildzero
