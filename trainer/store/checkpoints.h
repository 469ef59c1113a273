// A trainer's checkpoints. The two newest are kept, in case one is damaged.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "engine/util/file.h"
#include "engine/util/notices.h"
#include "proto/run.pb.h"

namespace wildzero {

// `directory` is the trainer's.
absl::Status SaveCheckpoint(const Path& directory,
                            const proto::Checkpoint& checkpoint);

// The newest sound one, or nothing if none was ever saved. Damaged ones are
// renamed, if an older one is sound.
absl::StatusOr<std::optional<proto::Checkpoint>> LoadCheckpoint(
    const Path& directory, Notices& notices);

}  // namespace wildzero
