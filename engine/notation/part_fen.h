// What rule parts add to a FEN. docs/notation.md lists the fields.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/rules.h"
#include "engine/rules/setup.h"

namespace wildzero {

// The squares of a side's first rank, on which its gates are.
SquareSet GateRank(const Rules& rules, Color color);

// Reads a field such as "step:1", and returns whether it is one of the parts'.
absl::StatusOr<bool> ParsePartField(const Rules& rules, std::string_view field,
                                    Setup& setup);
// Once all fields are read: adds the holes and implied gates, and checks the
// rest.
absl::Status FinishPartFields(const Rules& rules, Setup& setup);

// Those that the position needs, each after a space.
std::string WritePartFields(const Rules& rules, const Setup& setup);

}  // namespace wildzero
