// A game's state as FENs, whose last fields hold the state of its turn.
// docs/notation.md lists them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/game_state.h"

namespace wildzero {

// A board as it was read, and the rules that it was read under.
struct ShapedSetup {
  Setup setup;
  Shape shape = 0;
};

template <typename Bits>
struct StateFen {
  // One setup for each board.
  static absl::StatusOr<GameState<Bits>> Read(
      const Variant& variant, std::span<const ShapedSetup> setups);
  // Those that end one board's FEN.
  static std::vector<std::string> Fields(const GameState<Bits>& state,
                                         int board);
};

extern template struct StateFen<Bits64>;
extern template struct StateFen<Bits128>;
extern template struct StateFen<Bits256>;

}  // namespace wildzero
