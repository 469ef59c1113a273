// Turns and positions as Fairy-Stockfish writes them in XBoard's protocol.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/game.h"

namespace wildzero {

// A move, with the wall that follows it.
struct PeerTurn {
  Action move;
  std::optional<Action> wall;
};

// `turn` must be legal in `game`. A wall in place of a move reads as a pass.
std::string PeerText(const Game& game, const PeerTurn& turn);

// Of all legal turns, sorted.
std::vector<std::string> PeerTexts(const Game& game);

// What both programs write alike of a FEN.
struct CommonFen {
  explicit CommonFen(std::string_view fen);

  std::string board;  // Without the marks of promoted pieces.
  std::string hands;  // Sorted.
  std::string side;
  std::string limit;  // Of a count, as in makruk.
  int clock = 0;
};

}  // namespace wildzero
