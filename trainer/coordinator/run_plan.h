// What a user asks of a run, and how that fits what its directory holds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "engine/game/variant.h"
#include "engine/util/file.h"
#include "proto/run.pb.h"

namespace wildzero {

struct RunPlan {
  Path directory;
  std::vector<VariantPtr> variants;
  // The settings that are present change those that the run has.
  proto::RunConfig changes;
  absl::Duration time = absl::InfiniteDuration();  // For this call.
  int64_t positions = 0;  // For the whole run; 0 is no limit.
  bool lockstep = false;
};

// `file` may be empty. Each of `assignments` is KEY=VALUE, and overrides it.
absl::StatusOr<proto::RunConfig> ReadSettings(
    const Path& file, const std::vector<std::string>& assignments);

absl::Status CheckConfig(const proto::RunConfig& config);

// The record that the run should have under `plan`. Writes nothing.
absl::StatusOr<proto::RunRecord> PlanRecord(const RunPlan& plan);

}  // namespace wildzero
