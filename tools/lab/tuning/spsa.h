// Simultaneous perturbation stochastic approximation (Spall, 1992).
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace wildzero {

// Each coordinate runs from 0 to 1.
using Point = std::vector<double>;
// For each pair of points, the first's score against the second, from 0 to 1.
using Duels = absl::FunctionRef<absl::StatusOr<std::vector<double>>(
    int round, const std::vector<std::pair<Point, Point>>&)>;

// Returns the mean of the last half of its path.
absl::StatusOr<Point> Spsa(Point start, int rounds, int duels_per_round,
                           uint64_t seed, Duels play);

}  // namespace wildzero
