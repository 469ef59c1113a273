// Actions as coordinates and as standard algebraic notation (SAN).
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/game.h"

namespace wildzero {

// `action` must be legal in `game`.
std::string CoordinateText(const Game& game, Action action);
std::string SanText(const Game& game, Action action);

// "12...Nf6" gives "Nf6", and "12" gives "".
std::string_view WithoutMoveNumber(std::string_view word);

// The legal action that `text` names, in either notation.
absl::StatusOr<Action> ParseAction(const Game& game, std::string_view text);

}  // namespace wildzero
