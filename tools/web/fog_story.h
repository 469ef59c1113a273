// What a side can tell of its opponent's move in fog.
#pragma once

#include "tools/web/story.h"

namespace wildzero {

// `before` and `after` are the views of `team`, so nothing hidden can be told.
Event TellThroughFog(const Game& before, const Game& after, Color team);

}  // namespace wildzero
