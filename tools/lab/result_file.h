// The file that keeps the games of one of the lab's jobs.
#pragma once

#include "absl/status/statusor.h"
#include "engine/util/file.h"
#include "proto/lab.pb.h"

namespace wildzero {

absl::Status WriteResultFile(const Path& path,
                             const proto::GamesResult& result);
// Of any version.
absl::StatusOr<proto::GamesResult> ReadResultFile(const Path& path);

}  // namespace wildzero
