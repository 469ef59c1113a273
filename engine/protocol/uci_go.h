// The arguments of UCI's `go`, and the lines that answer it.
#pragma once

#include <string>

#include "engine/protocol/conversation.h"

namespace wildzero {

struct GoCommand {
  SearchLimits limits;
  // `bestmove` must wait for `stop`, or for `ponderhit` if pondering.
  bool infinite = false;
  bool ponder = false;
};

// Skips what it does not know, as the protocol asks.
GoCommand ParseGo(Words words, const Game& game, absl::Duration move_overhead);

// For the line of the given rank, from 0.
std::string InfoLine(const Game& game, const SearchReport& report, int rank,
                     bool with_wdl);

// With a move to ponder on, if the opponent's is known to come next.
std::string BestMoveLine(const Game& game, const SearchReport::Line& line);

}  // namespace wildzero
