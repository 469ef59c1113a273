// Matches between two players: each opening is played from both sides.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "engine/arena/player.h"
#include "engine/util/threads.h"
#include "proto/run.pb.h"

namespace wildzero {

struct MatchPlan {
  VariantPtr variant;
  std::array<PlayerFactory, 2> players;
  // By player. Of `clocks`, each player's own White entry is what it starts
  // with.
  std::array<Allowance, 2> allowances;
  std::vector<std::string> book;
  int64_t games = 2;
  bool paired =
      true;  // If false, each game has an opening and luck of its own.
  int max_plies = 400;  // On each board.
  uint64_t seed = 1;
  int threads = 1;
};

struct MatchGame {
  int64_t number;    // From 0.
  int white_player;  // 0 or 1.
  Playthrough play;
  Outcome outcome;
  std::string forfeit;             // Why the loser forfeited, or "".
  std::vector<float> values = {};  // Each Player::LastValue() that there was.
};

// Hears of each pair, or the odd last game, one at a time and with the tally so
// far. Returns whether the match should go on.
using MatchObserver = std::function<bool(const std::vector<MatchGame>&,
                                         const proto::MatchTally&)>;

// The games to play at once on `threads` with a batched net, if no clock runs.
inline int GamesForBatching(int threads) { return 16 * threads; }

// On a stop, unfinished pairs are left out. `observer` may be null.
absl::StatusOr<proto::MatchTally> PlayMatch(const MatchPlan& plan,
                                            const StopSignal& stop,
                                            const MatchObserver& observer);

}  // namespace wildzero
