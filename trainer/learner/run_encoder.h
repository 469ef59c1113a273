// The input features of a run's net.
#pragma once

#include <optional>

#include "engine/nn/net_config.h"
#include "proto/run.pb.h"

namespace wildzero {

// A run keeps those that it began with, whatever a new one would have.
inline absl::StatusOr<Encoder> EncoderOfRun(
    const Rules& rules, const proto::NetConfig& config,
    const std::optional<proto::Checkpoint>& checkpoint) {
  if (!checkpoint) return EncoderFor(rules, config);
  return Encoder::ForStored(
      rules, {checkpoint->inputs().begin(), checkpoint->inputs().end()});
}

}  // namespace wildzero
