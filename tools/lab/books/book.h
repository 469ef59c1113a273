// Makes varied, balanced openings.
#pragma once

#include <string>
#include <vector>

#include "tools/lab/lab.h"

namespace wildzero {

struct Opening {
  std::string fen;
  float value;  // For White, from -1 to 1.
};

// Plays a few random moves and then `plies` of the player's own, and keeps the
// most even of several times `count` different positions. There may be fewer
// than that.
absl::StatusOr<std::vector<Opening>> MakeBook(Lab& lab,
                                              const VariantPtr& variant,
                                              proto::JobPlayer player,
                                              int64_t count, int plies,
                                              uint64_t seed);

}  // namespace wildzero
