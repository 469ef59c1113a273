// Changes to a variant, as short pieces of a variant file.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "proto/variant.pb.h"

namespace wildzero {

struct RuleChange {
  std::string label;  // For people.
  proto::Variant fields;
};

// One for each combination of `choices`. In a key, a piece goes by its name, as
// in "white.pieces.knight.moves".
absl::StatusOr<std::vector<RuleChange>> ChosenChanges(
    const std::vector<std::string>& choices);

// Small handicaps of many sizes for the side that scores too well, and other
// counts of what wins. Some may not make a valid variant.
std::vector<RuleChange> ProposedChanges(const Variant& variant, Color favoured);

}  // namespace wildzero
