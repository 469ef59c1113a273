// Where results that can be worked out again are kept.
#pragma once

#include <cstdlib>
#include <string_view>

#include "engine/util/file.h"

namespace wildzero {

// The cache's folder for solved endings.
inline constexpr std::string_view kTablesFolder = "tables";

// Empty if the user has no cache.
inline Path UserCache(std::string_view folder) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != '\0')
    return Path(cache) / "wildzero" / folder;
  const char* home = std::getenv("HOME");
  if (home != nullptr && *home != '\0')
    return Path(home) / ".cache/wildzero" / folder;
  return {};
}

}  // namespace wildzero
