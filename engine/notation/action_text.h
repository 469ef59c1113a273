// Actions as text, as far as that needs no position. move_text.h has the rest.
#pragma once

#include <string>

#include "engine/rules/action.h"
#include "engine/rules/rules.h"

namespace wildzero {

// Coordinates, without the board or a refusal. Castling is the king's move with
// a "c". `rules` are those of the board, and `side` is to move on it.
std::string ActionText(const Rules& rules, Color side, Action action);

inline char BoardLetter(int board) { return static_cast<char>('A' + board); }

}  // namespace wildzero
