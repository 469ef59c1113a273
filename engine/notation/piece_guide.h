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

// Such as "ranks 1 to 3", "d1 to f3" or "d4, e5". It must not be empty.
std::string RegionText(const Geometry& board, SquareSet region);

// Sentences about how it moves, and what else it does.
std::vector<std::string> ExplainPiece(const Rules& rules, Kind kind);

// In XBoard's dialect of Betza's notation, without castling. That has no
// regions, so it may allow more than the rules do.
std::string XboardBetza(const Variant& variant, Color color, Kind kind);

}  // namespace wildzero
