// Text files are UTF-8 or Latin-1.
#pragma once

#include <string_view>

#include "engine/util/status.h"

namespace wildzero {

// `start` is the beginning of the file `name`. UTF-16 shows by its byte order
// mark, or by a null byte in every other place.
inline absl::Status RefuseUtf16(std::string_view start, std::string_view name) {
  const bool marked =
      start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
  const bool spaced = start.size() >= 4 && (start[0] == 0) != (start[1] == 0) &&
                      (start[0] == 0 ? start[2] : start[3]) == 0;
  if (!marked && !spaced) return absl::OkStatus();
  return BadInput(name, " is in UTF-16; save it as UTF-8");
}

}  // namespace wildzero
