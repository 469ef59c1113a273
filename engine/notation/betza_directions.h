// Betza's letters for directions, such as the "fr" of "frN".
#pragma once

#include <string_view>

namespace wildzero {

bool IsDirectionLetter(char letter);

// Whether `letters` allow a leap, as White plays it. No letters allow all.
bool MatchesDirections(std::string_view letters, int files, int ranks);

}  // namespace wildzero
