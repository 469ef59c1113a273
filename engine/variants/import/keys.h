// What we know of the keys of Fairy-Stockfish definitions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/variants/import/ini.h"

namespace wildzero {

// Fairy-Stockfish's largest board.
inline constexpr int kPeerFiles = 12;
inline constexpr int kPeerRanks = 10;

// `key` in its usual case, if it is one that we know.
std::string UsualSpelling(std::string_view key);

// If `key` defines a piece, the moves that it has unless it states its own.
std::optional<std::string_view> MovesOfType(std::string_view key);

// A section's keys take effect in this order: pieces, and then the others from
// the oldest and most general to the most special.
std::pair<int, int> ReadingOrder(std::string_view key);

// The entries, in today's keys, that one stands for on a board of `ranks`: one
// for each colour, say.
absl::StatusOr<std::vector<IniEntry>> ExpandKey(IniEntry entry, int ranks);

bool HoldsPieceLetters(std::string_view key);

// Whether an entry stands in built_in.ini.
bool IsBuiltIn(std::string_view where);

// Whether a key steers only a GUI or an evaluation.
bool IsCosmetic(std::string_view key);

// Whether a rule that we do not have is switched off by this value.
bool IsOff(const IniEntry& entry);

}  // namespace wildzero
