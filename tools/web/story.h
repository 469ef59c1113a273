// What happens in a game, in plain words, as far as a viewer may know it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/game.h"

namespace wildzero {

// By default an onlooker, who sees everything.
struct Viewer {
  bool Plays(Color acting_team, int on_board) const {
    return team == acting_team && board.value_or(on_board) == on_board;
  }

  std::optional<Color> team = {};
  std::optional<int> board = {};  // If it has only one seat of its team's two.
  bool blind = false;             // To what the rules hide from its team.
};

struct Event {
  // "move", "refused", "chance" or "other"; "" if there is nothing to tell.
  std::string type = {};
  std::string text = {};   // For a list of moves.
  std::string words = {};  // Whole sentences.
  bool seen = true;        // Whether the viewer may know its squares.
  std::string call = {};   // The umpire's.
  int face = 0;            // Of a die, from 1.
  std::string card = {};   // Such as "10♥".
  std::vector<Square> blast = {};
};

// `action` is about to happen, on the board in play.
Event Tell(const Game& game, Action action, const Viewer& viewer);
// The roll and the calls that a start position holds.
Event TellStart(const Game& start);

// Names a choice or an outcome of chance. With `blind`, the name does not tell
// what a move would check, or which other pieces could go there.
std::string ChoiceText(const Game& game, Action action, bool blind);

}  // namespace wildzero
