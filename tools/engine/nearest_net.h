// The shipped net that has the least to unlearn, to begin training from.
#pragma once

#include "engine/nn/net.h"

namespace wildzero {

// That of the rules which differ in the fewest blocks of their file. Null
// unless some have the same board, and play by the same kind of turns.
NetPtr NearestShippedNet(const Variant& variant);

}  // namespace wildzero
