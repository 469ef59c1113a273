// What a searched node is worth, if both sides choose well below it.
//
// A node's own value is a mean over all that was tried, and most of that is
// worse than what would be played. The side that is ahead has more to lose by
// such tries, so the mean shrinks its lead. A net that learns from those means,
// move after move, comes to see little in a win that is far off.
#pragma once

#include "engine/search/mcts/tree.h"

namespace wildzero {

// For White: the mean of the node's children, each valued likewise, in which a
// move counts for its visits and for far more the better it is. Outcomes of
// chance count for their probability.
float SoftMinimax(const Tree& tree, const Node& node);

}  // namespace wildzero
