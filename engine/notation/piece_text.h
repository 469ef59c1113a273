// Pieces as letters, with their marks: "Q", "Brl", "Pci" and "P*".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/rules/rules.h"
#include "engine/rules/setup.h"

namespace wildzero {

// The case of the first letter gives the colour.
std::string PieceLetter(const Rules& rules, Color color, Kind kind,
                        Marks marks = 0);
// Reads that, whether or not the piece's side has its kind.
std::optional<Piece> ParsePieceLetter(const Rules& rules,
                                      std::string_view text);

// With the parentheses and the promoted mark that FEN adds.
std::string FenPiece(const Rules& rules, const Piece& piece);
// Takes that off the front of `text`.
absl::StatusOr<Piece> ConsumeFenPiece(const Rules& rules,
                                      std::string_view& text);

}  // namespace wildzero
