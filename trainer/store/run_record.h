// A run's record and its kept nets. The engine reads them too, so this needs
// neither gRPC nor SQLite. `run` is the top of a run's directory.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "engine/util/file.h"
#include "proto/run.pb.h"

namespace wildzero {

bool HasRunRecord(const Path& run);
absl::StatusOr<proto::RunRecord> ReadRunRecord(const Path& run);
absl::Status WriteRunRecord(const Path& run, const proto::RunRecord& record);

// `number` counts from 1; 0 is the net that training began from.
Path KeptNetFile(const Path& run, std::string_view variant, int number);

// The run's entry for `variant`, or else for another with its rules. An error
// unless it has a best net.
absl::StatusOr<proto::VariantRecord> ReadTrainedVariant(const Path& run,
                                                        const Variant& variant);

}  // namespace wildzero
