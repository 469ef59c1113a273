// Rules, boards and moves as the page wants them; page/types.d.ts has the
// forms.
#pragma once

#include <string>
#include <vector>

#include "engine/game/game.h"
#include "tools/util/json_text.h"

namespace wildzero {

Json RulesJson(const Variant& variant);

Json BoardJson(const Rules& rules, const Setup& setup, bool in_check = false);
// `view` is `game`, or as much of it as the viewer may see.
std::vector<Json> BoardsJson(const Game& game, const Game& view);

// `blind` keeps its text from telling what it would capture or check.
Json MoveJson(const Game& game, Action action, bool blind);

// Keeps the squares of the last move on each board.
class LastMoves {
 public:
  // `shown` is false for a move that the viewer did not see.
  void Note(Action action, bool shown = true);
  std::vector<std::string> Places() const;

 private:
  std::array<std::vector<std::string>, 2> by_board_;
};

}  // namespace wildzero
