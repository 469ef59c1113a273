// Lays out translated rules as a person would write them.
#pragma once

#include "engine/board/geometry.h"
#include "proto/variant.pb.h"

namespace wildzero {

// Without fields that are at their defaults, or blocks that are then empty.
proto::Variant WithoutDefaults(proto::Variant spec);

// States once what the sides share, and the rest in colour blocks. Both list
// the same pieces, and have regions as they see the board.
proto::Variant JoinSides(const Geometry& board, proto::Variant white,
                         proto::Variant black);

}  // namespace wildzero
