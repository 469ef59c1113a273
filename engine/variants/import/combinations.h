// Rules that we have one by one, but that Fairy-Stockfish combines otherwise.
#pragma once

#include "engine/game/variant.h"
#include "engine/variants/import/army.h"

namespace wildzero {

void RefuseCombinations(Values& values, const Army& army);

// Refuses a start that Fairy-Stockfish reads otherwise than `variant` has it.
void RefuseOddStart(Values& values, const Army& army, const Variant& variant);

}  // namespace wildzero
