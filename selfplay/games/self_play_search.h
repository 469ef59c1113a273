// A way of choosing the moves of training games, and their targets. Each is a
// file of this folder, which registers the name that `self_play.search` takes.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "engine/game/game.h"
#include "engine/nn/evaluator.h"
#include "engine/search/decision.h"
#include "engine/util/registry.h"
#include "proto/config.pb.h"

namespace wildzero {

// Follows one game from its start.
class SelfPlaySearch {
 public:
  // The references outlive the search, and `config` fixes the simulations.
  using Factory = std::unique_ptr<SelfPlaySearch> (*)(
      const Game& game, Evaluator& evaluator,
      const proto::SelfPlayConfig& config, uint64_t seed);

  virtual ~SelfPlaySearch() = default;

  // Each of the game's actions, just after it.
  virtual void Observe(Action action) = 0;
  // A player is to move. The result lasts until the next call.
  virtual const Decision& Decide(Random& random) = 0;
  // The positions that it has had the net evaluate.
  virtual int64_t evaluations() const = 0;
};

using SelfPlaySearches = Registry<SelfPlaySearch::Factory>;

absl::StatusOr<SelfPlaySearch::Factory> FindSelfPlaySearch(
    const proto::SelfPlayConfig& config);

}  // namespace wildzero
