// The speed of the hot paths, measured on a small run of the code that trains.
#pragma once

#include <cstdint>

#include "absl/time/time.h"
#include "engine/game/variant.h"
#include "proto/config.pb.h"
#include "tools/bench/belief_score.h"

namespace wildzero {

// Each is a count for one second.
struct BenchResult {
  double perft_nodes = 0;
  // Encoding and valuing the positions of games, in order.
  double evaluations = 0;
  // In self-play, counting only those that evaluate the net.
  double simulations = 0;
  // With decoding the games, drawing batches and both heads.
  double samples = 0;
  // Of the first games' moves. It changes when search or inference do.
  uint64_t signature = 0;
  BeliefScore belief;  // Without turns, unless the enemy pieces are hidden.
};

// Self-play and training use `threads`, and the rest one.
BenchResult RunBench(const VariantPtr& variant, const proto::RunConfig& config,
                     int threads, absl::Duration time);

}  // namespace wildzero
