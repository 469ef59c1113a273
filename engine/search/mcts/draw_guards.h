// Few of a belief's worlds guess that a hidden enemy has gone back and forth,
// or that its king is on the one square where a try would stalemate it. These
// guards rule such draws out by what the player knows for certain.
#pragma once

#include <vector>

#include "engine/search/search.h"

namespace wildzero {

// Where enemies are hidden, brings to the front the first line that risks
// neither a repetition nor a stalemate, if its chooser is still ahead after it.
void ShunDraws(const Playthrough& play, std::vector<SearchReport::Line>& lines);

}  // namespace wildzero
