// The arguments of UCI's `go`, and the `info` lines that answer it.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/search/thinker.h"

namespace wildzero {

struct GoCommand {
  SearchLimits limits;
  // `bestmove` must wait for `stop`, or for `ponderhit` if pondering.
  bool infinite = false;
  bool ponder = false;
};

// Skips what it does not know, as the protocol asks.
GoCommand ParseGo(std::span<const std::string_view> words, Color side,
                  absl::Duration move_overhead);

// For the line of the given rank, from 0.
std::string InfoLine(const Game& game, const SearchReport& report, int rank);

}  // namespace wildzero
