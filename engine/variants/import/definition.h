// A Fairy-Stockfish definition, with all that it inherits.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/variants/import/ini.h"

namespace wildzero {

// Keys name pieces by letter, but go on meaning the piece that had the letter
// at the time. So letters are turned into types, such as "queen" or
// "customPiece1".
struct Definition {
  struct Piece {
    std::string type;
    char letter;  // Upper case.
    std::string moves;
    std::string where;
  };
  static constexpr std::string_view kEveryType = "*";

  // Keys that differ by colour are all stored with "White" or "Black" after
  // them.
  std::map<std::string, IniEntry, std::less<>> values;
  std::map<std::string, std::set<std::string>, std::less<>> type_sets;
  // The type that each such list names last.
  std::map<std::string, std::string, std::less<>> last_types;
  std::map<std::string, std::string> promoted_types;
  std::map<std::string, int> promotion_limits;
  std::vector<Piece> pieces;
  // Lines that are read here as they are meant, and perhaps not so by
  // Fairy-Stockfish.
  std::vector<IniEntry> untidy;
  // Built-in variants that the file defines again, which Fairy-Stockfish
  // ignores.
  std::vector<std::string> redefined;
  std::string name;
  std::string where;
};

// Of the variants that Fairy-Stockfish knows without a file.
std::vector<std::string> BuiltInNames();

// `name` is one of the file's, or else built in.
absl::StatusOr<Definition> ResolveDefinition(
    const std::vector<IniSection>& file, std::string_view name);

}  // namespace wildzero
