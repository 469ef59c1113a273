// Chooses moves to play: PUCT search that keeps its tree from move to move.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "absl/time/time.h"
#include "engine/game/playthrough.h"
#include "engine/net/net.h"
#include "engine/search/simulator.h"
#include "proto/config.pb.h"

namespace wildzero {

struct SearchLimits {
  int64_t simulations = std::numeric_limits<int64_t>::max();
  absl::Duration time = absl::InfiniteDuration();
  // May be null. Another thread sets it to end the search.
  const std::atomic<bool>* stop = nullptr;
  // If any of these are among the choices, only they are searched.
  std::vector<Action> moves = {};
  // This many of the best moves are searched well enough to be shown.
  int lines = 1;
};

struct SearchReport {
  struct Line {
    std::vector<Action> actions;
    float value_for_chooser = 0;
    // For a proven win, the plies to it; negative for a loss; else 0.
    int plies_to_win = 0;
    uint32_t visits = 0;
    float prior = 0;
  };

  // One of the game's Choices(), which Attempt() turns into an action.
  Action best() const { return lines[0].actions[0]; }

  std::vector<Line> lines;  // One for each move, the best first.
  Wdl net_opinion;          // For the side to move.
  int64_t simulations = 0;
  absl::Duration elapsed;
};

// For the chooser. The search's value is split by the net's chance of a draw.
Wdl ChancesOf(const SearchReport& report, const SearchReport::Line& line);

// How long to think with `left` on the clock. `moves_to_go` is 0 if unknown.
absl::Duration TimeForMove(absl::Duration left, absl::Duration increment,
                           int moves_to_go);

class Thinker {
 public:
  using Observer = std::function<void(const SearchReport&)>;

  // Untrained if `net` is null.
  Thinker(const NetPtr& net, const proto::SearchConfig& config);
  // On one thread.
  Thinker(std::unique_ptr<Evaluator> evaluator,
          const proto::SearchConfig& config);

  // A player must have a move. `observer`, if any, hears of progress now and
  // then.
  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer = nullptr);

  // Drops the tree, so that the next search does not depend on earlier ones.
  // `seed` is for its guesses at hidden pieces.
  void Forget(uint64_t seed = 0);

 private:
  void FollowGame(const Playthrough& play);
  std::unique_ptr<Simulator> NewSimulator(const Playthrough& play,
                                          const SearchLimits& limits);
  // Returns the simulations that it ran, which are at most `limit`.
  int64_t TopUpLines(Simulator& simulator, int lines, int64_t limit);
  void KeepOnly(std::span<const Action> moves);
  SearchReport::Line LineFrom(const Node& move, float unvisited_value) const;
  // With its lines.
  SearchReport Described(SearchReport report) const;

  std::vector<std::unique_ptr<Evaluator>> evaluators_;  // One for each thread.
  PuctSettings settings_;
  Tree tree_;
  // The game that the tree's root stands for.
  std::string start_fen_;
  std::vector<Action> actions_;
  // By team, once there has been something hidden from it.
  std::array<std::unique_ptr<Witness>, 2> witnesses_;
  VariantPtr witnessed_variant_;
  uint64_t seed_ = 0;
  bool root_is_whole_ = true;
};

}  // namespace wildzero
