// Helps a person to write a variant file.
#pragma once

#include <string>

#include "tools/util/json_text.h"
#include "tools/web/variant_shelf.h"

namespace wildzero {

// A saved variant's text, or with `derive` or for any other variant, that of a
// new one with the same rules.
absl::StatusOr<Json> OpenDraft(const VariantShelf& shelf,
                               const std::string& name, bool derive);

// The first error in `text`, if any, and as much of its rules as can be made
// out in spite of that.
Json CheckDraft(const VariantShelf& shelf, const std::string& text);

// The definitions in a Fairy-Stockfish file.
absl::StatusOr<Json> ListDefinitions(const std::string& ini);
// One of them as a variant file.
absl::StatusOr<Json> ImportDraft(const std::string& ini,
                                 const std::string& name);

}  // namespace wildzero
