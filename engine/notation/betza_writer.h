// Strides in Betza's notation.
#pragma once

#include <string>
#include <vector>

#include "engine/notation/betza.h"

namespace wildzero {

// Text that ParseBetza() reads as `strides`, though not in their order.
std::string WriteBetza(const std::vector<Stride>& strides);

}  // namespace wildzero
