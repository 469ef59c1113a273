// Whole games from and to FEN, with the state of their turns.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/game.h"

namespace wildzero {

// On two boards, one FEN alone stands for both.
absl::StatusOr<std::unique_ptr<Game>> NewGame(const Variant& variant,
                                              std::string_view fen);

// With two boards, "A | B".
std::string FenOf(const Game& game);

}  // namespace wildzero
