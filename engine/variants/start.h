// Start positions: fixed, shuffled or drawn from a library.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "engine/game/variant.h"
#include "engine/util/random.h"

namespace wildzero {

// A valid FEN.
std::string DrawStart(const Variant& variant, Random& random);

// Whether the variant's `start` makes sense. Errors name their field.
absl::Status CheckStart(const Variant& variant);

// An error if games cannot begin without being given a position.
absl::Status CheckPlayable(const Variant& variant);

}  // namespace wildzero
