// A whole game for the page to step through, with nothing hidden.
#pragma once

#include "engine/notation/playthrough.h"
#include "tools/util/json_text.h"

namespace wildzero {

// It has a frame for the start, and one after each action.
Json ReplayJson(const Playthrough& play, Outcome outcome);

}  // namespace wildzero
