// Trains a first net on games that others have played.
#pragma once

#include <functional>

#include "absl/time/time.h"
#include "engine/nn/net.h"
#include "engine/util/threads.h"
#include "proto/config.pb.h"

namespace wildzero {

struct PretrainingPlan {
  Path games;  // PGN or BPGN.
  VariantPtr variant;
  proto::RunConfig config;
  NetPtr initial_net;  // May be null.
  int threads = 1;
  // Reading ends after half of this, and the rest is for what has been read.
  absl::Duration time = absl::InfiniteDuration();
};

struct Pretrained {
  NetPtr net;
  int64_t games = 0;
  int64_t positions = 0;
  // For a fault, for other rules, or for want of a result.
  int64_t skipped = 0;
  absl::Status first_skip;
  bool read_all = false;
};

// The policy learns the move that was played, and the value the game's result.
// An error if no game can be used. `observer` hears of the counts so far.
absl::StatusOr<Pretrained> Pretrain(
    const PretrainingPlan& plan, const StopSignal& stop,
    const std::function<void(const Pretrained&)>& observer);

}  // namespace wildzero
