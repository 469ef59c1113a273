// The sections of an INI file, as Fairy-Stockfish writes its variants.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/util/line_reader.h"

namespace wildzero {

struct IniEntry {
  std::string key;
  std::string value;
  std::string where;  // "FILE:LINE".
  // Without an indent or a comment, which Fairy-Stockfish would misread.
  bool plain = true;
};

// "[name]" or "[name:parent]", and its entries.
struct IniSection {
  std::string name;
  std::string parent;
  std::string where;
  std::vector<IniEntry> entries;
  // The first line in it that could not be read. Other sections are unaffected.
  absl::Status status;
};

absl::StatusOr<std::vector<IniSection>> ReadIni(LineReader lines);

}  // namespace wildzero
