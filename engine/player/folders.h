// Where a player finds its nets and tables.
#pragma once

#include <cstdlib>
#include <string_view>

#include "engine/util/file.h"

namespace wildzero {

// The cache's folder for solved endings.
inline constexpr std::string_view kTablesFolder = "tables";

// configs/nets. The program is one directory below the top of a checkout.
inline Path ShippedFolder() {
  return ProgramPath().parent_path().parent_path() / "configs" / "nets";
}

// For what can be worked out again. Empty if the user has no cache.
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
