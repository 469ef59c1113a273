// What we know of the keys of Fairy-Stockfish definitions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/import/ini.h"

namespace wildzero {

// `key` in today's spelling and case, if it is one that we know.
std::string UsualSpelling(std::string_view key);

// If `key` defines a piece, the moves that it has unless it states its own.
std::optional<std::string_view> MovesOfType(std::string_view key);

// The entries that one stands for: one for each colour, say.
std::vector<IniEntry> ExpandKey(const IniEntry& entry);

bool HoldsPieceLetters(std::string_view key);

// Whether a key steers only a GUI or an evaluation.
bool IsCosmetic(std::string_view key);

// Whether a rule that we do not have is switched off by this value.
bool IsOff(const IniEntry& entry);

}  // namespace wildzero
