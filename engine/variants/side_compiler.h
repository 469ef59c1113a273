// Compiles the rules that may differ by colour.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/rules.h"
#include "proto/variant.pb.h"

namespace wildzero {

using Names = google::protobuf::RepeatedPtrField<std::string>;

absl::StatusOr<Kind> FindKind(const Rules& rules, std::string_view name);
absl::StatusOr<KindSet> FindKinds(const Rules& rules, const Names& names);

// `spec` has no colour blocks, and its regions are as its side sees them.
// `rules` must hold the board and the kinds.
absl::StatusOr<SideRules> CompileSide(const Rules& rules,
                                      const proto::Variant& spec, Color color);

// An error at `field`, unless `value` is from `low` to `high`.
absl::Status CheckRange(std::string_view field, int value, int low, int high);

}  // namespace wildzero
