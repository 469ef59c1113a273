// Reading the fields of a variant file, with errors that say where they stand.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/rules.h"
#include "proto/variant.pb.h"

namespace wildzero {

using Names = google::protobuf::RepeatedPtrField<std::string>;

absl::StatusOr<Kind> FindKind(const Rules& rules, std::string_view name);
absl::StatusOr<KindSet> FindKinds(const Rules& rules, const Names& names);
// The kinds whose entry in a side's `spec` passes `test`.
template <typename Test>
KindSet KindsWhere(const Rules& rules, const proto::Variant& spec, Test test) {
  KindSet kinds = 0;
  for (const proto::Piece& piece : spec.pieces()) {
    if (!piece.remove() && std::invoke(test, piece))
      kinds |= Bit<KindSet>(FindKind(rules, piece.name()).value());
  }
  return kinds;
}

// The squares of a region that is written as `color` sees the board.
absl::StatusOr<SquareSet> FindRegion(const Geometry& board,
                                     const Names& entries, Color color,
                                     SquareSet if_empty = 0);

// An error at `field`, unless `value` is from `low` to `high`.
absl::Status CheckRange(std::string_view field, int value, int low, int high);

struct Conflict {
  bool arises;
  std::string_view field;
  std::string_view reason;
};

// An error for the first that arises.
absl::Status Refuse(std::initializer_list<Conflict> conflicts,
                    std::string_view prefix = "");

}  // namespace wildzero
