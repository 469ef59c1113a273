// How a variant file changes its parent, and a colour block its variant.
#pragma once

#include "engine/messages/textproto.h"
#include "proto/variant.pb.h"

namespace wildzero {

// `child` laid over `parent`. A value or list replaces the parent's, blocks
// merge, and pieces are matched by name. Names and the summary are not
// inherited. `locations`, from parsing `child`, reveals lists written as `[]`.
proto::Variant Inherit(proto::Variant parent, const proto::Variant& child,
                       const TextLocations* locations);

// The rules for one side: `variant` with `block` laid over it, and without
// colour blocks. Removed pieces stay in the list, marked.
proto::Variant WithColorBlock(proto::Variant variant,
                              const proto::Variant& block);

}  // namespace wildzero
