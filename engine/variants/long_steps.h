// Keeps a pawn's double step, and other first moves, in line with a file that
// changes how the piece moves or where it starts.
#pragma once

#include "proto/variant.pb.h"

namespace wildzero {

// `result` is `child` laid over `parent`. Rewrites the `zone_moves` that
// `child` leaves unsaid, so that the result states its rules without its start.
void FitLongSteps(const proto::Variant& parent, const proto::Variant& child,
                  proto::Variant& result);

}  // namespace wildzero
