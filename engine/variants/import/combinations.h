// Rules that we have one by one, but that Fairy-Stockfish combines otherwise.
#pragma once

#include "engine/variants/import/army.h"

namespace wildzero {

void RefuseCombinations(Values& values, const Army& army);

}  // namespace wildzero
