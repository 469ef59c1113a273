// The arguments of UCI's `go`, and the lines that answer it.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/protocol/conversation.h"

namespace wildzero {

struct GoCommand {
  SearchLimits limits;
  // `bestmove` must wait for `stop`, or for `ponderhit` if pondering.
  bool infinite = false;
  bool ponder = false;
  int64_t mate_moves = 0;
  // The depth to count to, instead of searching.
  std::optional<int> perft;
};

// Skips what it does not know, as the protocol asks. A limit that cannot be
// read is an error, since the search would otherwise never end.
absl::StatusOr<GoCommand> ParseGo(Words words, const Game& game,
                                  absl::Duration move_overhead);

// Says the count for each legal action, and then the total, as Stockfish does.
// Here and below, a wall is joined to its move.
void SayPerft(const Game& game, int depth,
              const std::function<void(std::string_view)>& say);

// For the line of the given rank, from 0.
std::string InfoLine(const Game& game, const SearchReport& report, int rank,
                     bool with_wdl);

// With a move to ponder on, if the opponent's is known to come next.
std::string BestMoveLine(const Game& game, const SearchReport::Line& line);

}  // namespace wildzero
