// Rules that are each one file of parts/, which reads its field of the variant
// file and adds functions to a side (engine/rules/rule_part.h).
#pragma once

#include "absl/status/status.h"
#include "engine/rules/rules.h"
#include "engine/util/registry.h"
#include "engine/util/status.h"
#include "engine/variants/fields.h"

namespace wildzero {

// `spec` holds the rules of `color`, and `rules` has all else compiled. A part
// that tells left from right must clear `rules.mirrors`.
using RulePart = absl::Status (*)(const proto::Variant& spec, Color color,
                                  Rules& rules);
using RuleParts = Registry<RulePart>;

// For a part with a region of its own.
inline void NoteRegion(SquareSet region, Rules& rules) {
  rules.mirrors &= rules.board.MirrorSet(region) == region;
}

}  // namespace wildzero
