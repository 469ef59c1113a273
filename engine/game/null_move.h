// A turn that is given away, as in analysis and in databases of games.
#pragma once

#include "engine/game/game.h"

namespace wildzero {

// From a1 to a1, so it counts as a ply. It is never among a game's legal moves,
// but Game::Apply() takes it where AllowsNullMove().
inline constexpr Action kNullMove{Action::kQuiet, 0, 0, 0};

inline bool AllowsNullMove(const Game& game) {
  return game.rules().alternates() && !game.InCheckOn(0) &&
         !game.Legal().empty();
}

}  // namespace wildzero
