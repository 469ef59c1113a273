// Properties that follow from a variant's rules.
#pragma once

#include <string_view>

#include "engine/rules/rules.h"

namespace wildzero {

// Whether every piece moves to the left as it does to the right.
bool MovesMirror(const Rules& rules);
// Whether every region has the same shape on the left as on the right.
bool RegionsMirror(const Rules& rules);
// Whether any piece moves or promotes differently up the board than down it.
bool HasForwardPieces(const Rules& rules);
// Whether a move that restarts the count of quiet moves can never be undone.
bool ProgressIsFinal(const Rules& rules);
// The kinds that have just the moves `betza`, for every side that has them.
KindSet KindsMovingAs(const Rules& rules, std::string_view betza);

// Whether any piece moves in this way, or one that is listed after it.
bool AnyStride(const Rules& rules, Stride::Way least);

}  // namespace wildzero
