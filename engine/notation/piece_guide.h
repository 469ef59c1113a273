// Explains a variant's pieces to people and to GUIs, from its rules alone.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/variant.h"

namespace wildzero {

// The picture that suits a kind, such as "knight" or "camel", or else "token".
std::string_view LookOf(const Rules& rules, Kind kind);

// The side that has the kind, White if both do.
Color OwnerOf(const Rules& rules, Kind kind);

// Sentences about how it moves, and what else it does.
std::vector<std::string> ExplainPiece(const Rules& rules, Kind kind);

// In XBoard's dialect of Betza's notation, without castling. That has no
// regions, so it may allow more than the rules do.
std::string XboardBetza(const Variant& variant, Color color, Kind kind);

}  // namespace wildzero
