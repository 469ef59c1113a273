// The shipped net that has the least to unlearn.
#pragma once

#include "tools/engine/known_net.h"

namespace wildzero {

// To begin training from: that of the rules which differ in the fewest blocks
// of their file. Null unless some have the same board, and play by the same
// kind of turns.
NetPtr NearestShippedNet(const Variant& variant);

// To play with: the nearest of all, made to fit. Its net is null if none is
// shipped.
KnownNet BorrowShippedNet(const Variant& variant,
                          const Path& folder = ShippedFolder());

}  // namespace wildzero
