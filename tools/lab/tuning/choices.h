// The candidates of a sweep.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace wildzero {

inline constexpr size_t kMostCandidates = 64;

// Each choice is "KEY=A,B,C", or any text with "<A|B|C>" in it. Returns every
// way to take one alternative of each, written as "KEY=A" or as that text.
absl::StatusOr<std::vector<std::vector<std::string>>> Combinations(
    const std::vector<std::string>& choices);

}  // namespace wildzero
