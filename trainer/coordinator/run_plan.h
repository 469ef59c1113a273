// What a user asks of a run, and how that fits what its directory holds.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "engine/game/variant.h"
#include "engine/nn/net.h"
#include "engine/util/file.h"
#include "proto/run.pb.h"

namespace wildzero {

inline constexpr int kMostGamesPerLease = 512;

struct RunPlan {
  Path directory;
  std::vector<VariantPtr> variants;
  // The settings that are present change those that the run has.
  proto::RunConfig changes;
  absl::Duration time = absl::InfiniteDuration();  // For this call.
  // These two are for the whole run, over all calls. 0 is no limit on
  // positions.
  absl::Duration total_time = absl::InfiniteDuration();
  int64_t positions = 0;
  // For some of the variants, by name. The others keep theirs.
  std::map<std::string, double> weights;
  // For the variants that have yet to begin. May be null.
  NetPtr initial_net;
  bool lockstep = false;
  // Its one variant may join any run, and is trained as if the run had no
  // other.
  bool own_schedule = false;
};

// `preset` and `file` may be empty. Each of `assignments` is KEY=VALUE. Later
// arguments override earlier ones.
absl::StatusOr<proto::RunConfig> ReadSettings(
    std::string_view preset, const Path& file,
    const std::vector<std::string>& assignments);

absl::Status CheckConfig(const proto::RunConfig& config);

// How long the run had trained when it kept the variant's last net.
inline double SecondsOf(const proto::VariantRecord& stored) {
  return stored.nets().empty() ? 0 : stored.nets().rbegin()->seconds_trained();
}

// The record that the run should have under `plan`. Writes nothing.
absl::StatusOr<proto::RunRecord> PlanRecord(const RunPlan& plan);

}  // namespace wildzero
