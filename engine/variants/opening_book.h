// Opening books, in EPD or PGN.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "engine/util/file.h"

namespace wildzero {

// `fen` as we write it, or an error unless a game can go on from it.
absl::StatusOr<std::string> CheckOpening(const Variant& variant,
                                         std::string_view fen);

// The FENs of an EPD file, or those at the ends of a PGN file's games.
absl::StatusOr<std::vector<std::string>> ReadBook(const VariantPtr& variant,
                                                  const Path& path);

}  // namespace wildzero
