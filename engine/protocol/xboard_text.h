// Moves, positions and variants as the XBoard protocol writes them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/game.h"
#include "proto/variant.pb.h"

namespace wildzero {

// The protocol knows only two sides that take turns, and pieces of one letter.
// XBoard takes the capture of an own rook for castling, changes no square but
// those that a move names, and is told only of moves along straight lines.
bool SuitsXboard(const Variant& variant);

// The protocol's own name for the variant, or else its UCI name.
std::string XboardName(const proto::Variant& spec);

// `setup` and `piece`, for a variant that the protocol does not define.
std::vector<std::string> XboardDefinition(const Variant& variant,
                                          std::string_view fen);

// Castling by one square is two legs with a comma between.
std::string XboardMove(const Game& game, Action move);
absl::StatusOr<Action> ParseXboardMove(const Game& game, std::string_view text);

// XBoard has no field for checks, so that is written only once one is given.
std::string XboardFen(const Game& game);
// With the fields that XBoard leaves out where there is no castling.
std::string FromXboardFen(std::string_view fen);

}  // namespace wildzero
