// A retrograde table's entries as a file of the user's cache.
#pragma once

#include <cstdint>
#include <span>

#include "engine/util/file.h"

namespace wildzero {

absl::Status WriteTableFile(const Path& file, std::span<const int16_t> entries);
// Returns false, and leaves them alone, unless the file has just so many.
bool ReadTableFile(const Path& file, std::span<int16_t> entries);

}  // namespace wildzero
