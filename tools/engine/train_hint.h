// What to tell a user whose variant has no net.
#pragma once

#include <string>

#include "engine/game/variant.h"

namespace wildzero {

// The shell command that trains a net for `variant`, or "" if none is known.
// `source` is the variant file or the variants.ini that it came from; anything
// else is ignored.
std::string TrainCommandFor(const Variant& variant, const std::string& source);

// The same as the end of a message: "; `COMMAND` makes one".
std::string TrainHint(const Variant& variant, const std::string& source);

}  // namespace wildzero
