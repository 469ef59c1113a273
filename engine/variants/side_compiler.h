// Compiles the rules that may differ by colour.
#pragma once

#include "engine/variants/fields.h"

namespace wildzero {

// `spec` has no colour blocks, and its regions are as its side sees them.
// `rules` must hold the board and the kinds.
absl::StatusOr<SideRules> CompileSide(const Rules& rules,
                                      const proto::Variant& spec, Color color);

}  // namespace wildzero
