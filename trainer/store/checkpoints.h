// A trainer's checkpoints. Several are kept, in case the newest is damaged.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "engine/util/file.h"
#include "engine/util/notices.h"
#include "proto/run.pb.h"

namespace wildzero {

// `directory` is the trainer's. Deletes all but the newest `kept`, unless that
// is 0.
absl::Status SaveCheckpoint(const Path& directory,
                            const proto::Checkpoint& checkpoint, size_t kept);

// Oldest first.
std::vector<Path> ListCheckpoints(const Path& directory);
absl::StatusOr<proto::Checkpoint> ReadCheckpoint(const Path& path);

// The newest sound one, or nothing if none was ever saved. Damaged ones are
// renamed, if an older one is sound.
absl::StatusOr<std::optional<proto::Checkpoint>> LoadCheckpoint(
    const Path& directory, Notices& notices);

}  // namespace wildzero
