// Actions as coordinates and as standard algebraic notation (SAN).
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/game.h"

namespace wildzero {

// `action` must be legal in `game`, or a refusal. On two boards, a move has its
// board in front.
std::string CoordinateText(const Game& game, Action action);
std::string SanText(const Game& game, Action action);
// A line from `start` in coordinates as other programs write it, with each wall
// joined to the move before it: "e2e4,e4d5".
std::vector<std::string> TurnTexts(const Game& start,
                                   std::span<const Action> actions);

// Takes "A:" or "B:" off the front of `text`. Without either, the board in
// play.
int ConsumeBoard(const Game& game, std::string_view& text);

// "12...Nf6" gives "Nf6", and "12" gives "".
std::string_view WithoutMoveNumber(std::string_view word);

// The legal action that `text` names, in either notation, or the refusal that
// it names after "try:".
absl::StatusOr<Action> ParseAction(const Game& game, std::string_view written);

// The same, but it also takes a try that is refused, without "try:".
absl::StatusOr<Action> ParseChoice(const Game& game, std::string_view written);

}  // namespace wildzero
