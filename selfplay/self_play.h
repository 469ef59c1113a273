// Plays a net against itself, and records what the trainer needs.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/game/variant.h"
#include "engine/net/evaluator.h"
#include "engine/util/threads.h"
#include "proto/config.pb.h"
#include "proto/game.pb.h"

namespace wildzero {

struct SelfPlayGame {
  proto::GameRecord record;  // Without its id and net.
  int64_t evaluations = 0;   // The simulations that evaluated the net.
};

// `config` must fix the simulations. One seed gives one game. Returns nothing
// if stopped.
std::optional<SelfPlayGame> PlaySelf(const Variant& variant,
                                     Evaluator& evaluator,
                                     const proto::SelfPlayConfig& config,
                                     uint64_t seed, const StopSignal& stop);

proto::GameRecord::Result StoredResult(Result result);

}  // namespace wildzero
