// One random game, followed by Fairy-Stockfish.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "tools/bench/compare/peer.h"

namespace wildzero {

struct GamePlan {
  int seed = 0;
  // Half of its turns take a move back if they can, so that positions repeat.
  bool takes_back = false;
  bool thorough = false;
};

struct ComparedGame {
  int plies = 0;
  bool ended = false;
  // The difference that docs/importing.md lists, if one changed the result.
  std::string_view known_difference;
};

// The peer must take every move, and have the same position, clock and result
// wherever a repetition is possible and at the end. With `thorough`, it must
// have those and the same legal moves at every ply.
absl::StatusOr<ComparedGame> CompareGame(Peer& peer, const Variant& variant,
                                         GamePlan plan);

}  // namespace wildzero
