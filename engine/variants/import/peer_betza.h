// Fairy-Stockfish's dialect of Betza notation, turned into ours.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/notation/betza.h"

namespace wildzero {

// Moves in our notation, and what that stands for. A hopper's range counts from
// its own square here.
struct Moves {
  std::string text;
  std::vector<Stride> strides;
};

struct PieceMoves {
  Moves always;
  Moves initial;  // From the double-step region. They never capture.
};

// Refuses what Fairy-Stockfish does not support, or we cannot say.
absl::StatusOr<PieceMoves> TranslateBetza(std::string_view betza);

}  // namespace wildzero
