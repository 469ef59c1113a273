// Forsyth-Edwards notation, for any board. docs/notation.md lists the dialects.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/rules.h"
#include "engine/rules/setup.h"

namespace wildzero {

// Fields after the board may be left out. Castling rights without their king
// or rook are dropped. Whether the position is possible is not checked.
absl::StatusOr<Setup> ParseFen(const Rules& rules, std::string_view fen);

std::string WriteFen(const Rules& rules, const Setup& setup);

// Whether `word` could be one of the fields that follow a FEN's first four.
bool LooksLikeFenCounter(std::string_view word);

}  // namespace wildzero
