// Proves short wins by trying every move. Pruning overlooks some, such as those
// by zugzwang.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/search/search.h"

namespace wildzero {

// The quickest win within `moves` of the side to move, in a game of plain
// turns. It gives up after a few million positions. Of `limits`, it heeds
// `moves` and `stop`.
std::optional<SearchReport> FindMate(const Game& game, int64_t moves,
                                     const SearchLimits& limits);

}  // namespace wildzero
