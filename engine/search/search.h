// What is asked of a search for a move to play, and what it answers.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "absl/time/time.h"
#include "engine/nn/evaluator.h"
#include "engine/notation/playthrough.h"

namespace wildzero {

struct SearchLimits {
  static constexpr int64_t kNone = std::numeric_limits<int64_t>::max();

  bool timed() const { return time != absl::InfiniteDuration(); }
  bool endless() const {
    return !timed() && simulations == kNone && depth == kNone;
  }
  bool stopped() const { return stop != nullptr && *stop; }
  // For a search that does not vary its time.
  absl::Duration steady_time() const { return std::min(time, usual_time); }
  // Budgets a move with `left` on the clock. `moves_to_go` is 0 if unknown.
  void UseClock(absl::Duration left, absl::Duration increment, int moves_to_go);

  // For alpha-beta, nodes.
  int64_t simulations = kNone;
  absl::Duration time = absl::InfiniteDuration();
  // May be null. Another thread sets it to end the search.
  const std::atomic<bool>* stop = nullptr;
  // If any of these are among the choices, only they are searched.
  std::vector<Action> moves = {};
  // This many of the best moves are searched well enough to be shown.
  int lines = 1;
  // In plies. MCTS has no depth, so each stands for twice the simulations.
  int64_t depth = kNone;
  // What a move should take on average, where the time saved is kept.
  absl::Duration usual_time = absl::InfiniteDuration();
  // If false, small endings are searched like any other position.
  bool uses_tables = true;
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

  // The best first. MCTS has one for each move, and alpha-beta as many as were
  // asked for.
  std::vector<Line> lines;
  Wdl net_opinion;  // For the side to move.
  int64_t simulations = 0;
  int depth = 0;  // For MCTS, the length of the best line.
  absl::Duration elapsed;
};

// For the chooser. The search's value is split by the net's chance of a draw.
inline Wdl ChancesOf(const SearchReport& report,
                     const SearchReport::Line& line) {
  return Wdl::Of(line.value_for_chooser, report.net_opinion.draw);
}

// One for each thread of a search.
using Evaluators = std::span<const std::unique_ptr<Evaluator>>;

class Search {
 public:
  using Observer = std::function<void(const SearchReport&)>;
  // A search is silent for this long.
  static constexpr absl::Duration kFirstReport = absl::Milliseconds(100);

  virtual ~Search() = default;

  // A player must have a move. `observer`, if any, hears of progress now and
  // then.
  virtual SearchReport Think(const Playthrough& play,
                             const SearchLimits& limits,
                             const Observer& observer) = 0;
  // Makes the next search independent of earlier ones. `seed` is for its
  // guesses at hidden pieces.
  virtual void Forget(uint64_t seed) = 0;
};

}  // namespace wildzero
