// Finds the pieces that a variant defines in vain.
#pragma once

#include "tools/words/phrases.h"

namespace wildzero {

// A warning for each piece that no game from the variant's own starts can have.
// None for a variant whose start is blank, or stands for other variants.
Sentences AbsentPieceWarnings(const Variant& variant);

}  // namespace wildzero
