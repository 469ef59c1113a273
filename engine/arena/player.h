// Whatever can take a seat in a match.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "engine/nn/net.h"
#include "engine/notation/playthrough.h"
#include "proto/config.pb.h"

namespace wildzero {

struct Clock {
  absl::Duration left;
  absl::Duration increment;
};

// What a player may spend on a move. Exactly one part is set.
struct Allowance {
  std::optional<int64_t> nodes;
  std::optional<absl::Duration> move_time;
  std::optional<std::array<Clock, 2>> clocks;  // By colour.
};

class Player {
 public:
  virtual ~Player() = default;

  // An error from either of these forfeits the game.
  virtual absl::Status NewGame(uint64_t seed) = 0;
  // Returns a legal move, or one of the game's Choices(). One allowance is for
  // a move and its wall, so a player that chooses both keeps the wall for the
  // next call.
  virtual absl::StatusOr<Action> Choose(const Playthrough& play,
                                        const Allowance& allowance) = 0;
  // What it made of the position of its last choice, from -1 to 1 for White.
  virtual std::optional<float> LastValue() const { return std::nullopt; }
};

// Each thread of a match makes players of its own. An error ends the match.
using PlayerFactory = std::function<absl::StatusOr<std::unique_ptr<Player>>()>;

// Our search; untrained if `net` is null. For `sampled_plies` it draws its
// move among the nearly best.
PlayerFactory NetPlayer(NetPtr net, proto::SearchConfig config,
                        int sampled_plies = 0);
PlayerFactory RandomPlayer();

}  // namespace wildzero
