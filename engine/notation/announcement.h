// The umpire's calls, in words.
#pragma once

#include <string>

#include "engine/game/game.h"

namespace wildzero {

// What the umpire called after the last move, or "".
std::string AnnouncementOf(const Game& game);

}  // namespace wildzero
