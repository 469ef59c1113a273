// Which errors of a disk are worth waiting out.
#pragma once

#include "absl/status/status.h"

namespace wildzero {

// Whether a write would fail again however long we waited: the file is at its
// size limit, may not be written, or has lost its directory. A full disk may be
// freed, and a network filesystem may come back.
inline bool IsLastingWriteError(const absl::Status& status) {
  return absl::IsOutOfRange(status) || absl::IsPermissionDenied(status) ||
         absl::IsNotFound(status);
}

}  // namespace wildzero
