// Rules, boards and moves as the page wants them; page/types.d.ts has the
// forms.
#pragma once

#include <string>
#include <vector>

#include "engine/game/game.h"
#include "tools/util/json_text.h"
#include "tools/web/story.h"

namespace wildzero {

// `rules` are compiled from `spec`.
Json RulesJson(const Rules& rules, const proto::Variant& spec);
Json RulesJson(const Variant& variant);

Json BoardJson(const Rules& rules, const Setup& setup, bool in_check = false);
// `view` is `game`, or as much of it as the viewer may see.
std::vector<Json> BoardsJson(const Game& game, const Game& view);

// `blind` keeps its text from telling what it would capture or check.
Json MoveJson(const Game& game, Action action, bool blind);
// What the chooser may do, if `open`, and what it needs to know for that.
Json TurnJson(const Game& game, bool open, bool blind);

// Follows a game from its start, as one viewer sees it.
class Chronicle {
 public:
  explicit Chronicle(Viewer viewer = {}) : viewer_(viewer) {}

  // Each of these gives an event, whose type is "" if there is nothing to tell.
  Json Open(const Game& start) const;
  // Applies `action` to `game` too.
  Json Follow(Game& game, Action action);

  // The squares of the last move, or turn of several steps, on each board.
  std::vector<std::string> LastPlaces() const;

 private:
  const Viewer viewer_;
  std::string numbered_;
  std::array<std::vector<std::string>, 2> last_by_board_;
};

}  // namespace wildzero
