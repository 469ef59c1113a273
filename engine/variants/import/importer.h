// Turns a Fairy-Stockfish definition into a variant file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/game/variant.h"
#include "engine/variants/import/ini.h"

namespace wildzero {

struct ImportedVariant {
  std::string text;  // Of the file. It has no parent.
  VariantPtr variant;
  std::vector<std::string> notes;  // About keys that were skipped, say.
};

// Refuses, by name, any rule that the file could not honour.
absl::StatusOr<ImportedVariant> ImportVariant(
    const std::vector<IniSection>& file, std::string_view name);

}  // namespace wildzero
