// Where a game stands, in plain words.
#pragma once

#include <string>
#include <vector>

#include "engine/notation/playthrough.h"

namespace wildzero {

// How moves that are not plain are made on the page.
std::vector<std::string> ExplainControls(const Rules& rules);

// What the chooser is to do, from what it may know; "" for an ordinary move.
std::string Instructions(const Game& game);
// Whether a roll or a duty to capture leaves only some pieces free to move.
bool IsRestricted(const Game& game);

// How far a series of moves or a count has come; "" if none is under way.
std::string SeriesWords(const Game& game);

// Why the game has come to `outcome`, and on which board; "" if it has not
// ended.
std::string EndingWords(const Playthrough& play, Outcome outcome);

}  // namespace wildzero
