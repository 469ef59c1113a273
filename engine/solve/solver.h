// Proves the result of a position under best play, by whichever method gets
// there. docs/lab.md gives their reach.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/game/game.h"
#include "engine/solve/proof.h"
#include "engine/solve/tables/tablebase.h"

namespace wildzero {

struct SolverOptions {
  Tablebase::Options tables = {};
  int64_t search_bytes = int64_t{1} << 30;  // For the searches together.
};

struct Solution {
  Result result = Result::kOngoing;  // If it is unknown.
  // One that keeps the result, unless the side to move has lost.
  std::optional<Action> move = std::nullopt;
  std::string_view method = "";
};

// The rules must be plain. Earlier positions of the game do not count.
Solution Solve(const VariantPtr& variant, const Game& game,
               const SolverOptions& options, KeepGoing keep_going);

}  // namespace wildzero
