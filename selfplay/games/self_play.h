// Plays a net against itself, and records what the trainer needs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/game/variant.h"
#include "engine/nn/net.h"
#include "engine/util/threads.h"
#include "proto/config.pb.h"
#include "proto/game.pb.h"

namespace wildzero {

struct SelfPlayGame {
  proto::GameRecord record;  // Without its id and net.
  int64_t evaluations = 0;   // The simulations that evaluated the net.
};

// `config` must fix the simulations, and name a search that exists. One seed
// gives one game. Returns nothing if stopped.
std::optional<SelfPlayGame> PlaySelf(const Variant& variant,
                                     Evaluator& evaluator,
                                     const proto::SelfPlayConfig& config,
                                     uint64_t seed, const StopSignal& stop);

struct SelfPlayBatch {
  std::vector<std::optional<SelfPlayGame>> games;
  absl::Duration processor_time;  // Of all threads.
};

// With a sparse net, the games do not depend on `threads`. `net` may be null.
SelfPlayBatch PlayBatch(const Variant& variant, const NetPtr& net,
                        const proto::SelfPlayConfig& config, uint64_t seed,
                        int games, int threads, const StopSignal& stop);

proto::GameRecord::Result StoredResult(Result result);

}  // namespace wildzero
