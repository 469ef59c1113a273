// A net for rules that it was not trained on.
#pragma once

#include "engine/nn/net.h"

namespace wildzero {

// It takes each piece for the one of `lender` that is nearest in power, and
// each square for the one that lies as far from the edges. `lender` must be
// sparse.
absl::StatusOr<NetPtr> BorrowNet(const Net& lender, const Variant& variant);

}  // namespace wildzero
