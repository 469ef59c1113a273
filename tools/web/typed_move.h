// Reads the move that a person has typed.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/game.h"

namespace wildzero {

// One of the game's Choices(). Where anything is hidden from the chooser, the
// answer depends on those alone, so that an error tells it nothing.
absl::StatusOr<Action> ReadTypedMove(const Game& game, std::string_view text);

}  // namespace wildzero
