// Betza's notation for how pieces move. docs/variant-files.md lists the
// dialect.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/rules/stride.h"

namespace wildzero {

absl::StatusOr<std::vector<Stride>> ParseBetza(std::string_view text);

}  // namespace wildzero
