// Chooses moves to play, by whichever search suits the game and the limits.
#pragma once

#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/nn/net.h"
#include "engine/search/king_hunt/king_hunt.h"
#include "engine/search/search.h"
#include "proto/config.pb.h"

namespace wildzero {

// Whether alpha-beta can play by these rules: over moves, or over their series.
bool HasAlphaBeta(const Rules& rules);
// Whether it answers for one position at a time, and fast. Null does not.
bool SuitsAlphaBeta(const NetPtr& net);
// Makes `net` search under a limit on nodes as it would under a clock.
proto::SearchConfig AsUnderClock(proto::SearchConfig config, const NetPtr& net);
// The nodes that take `net` as long as `nodes` take one of the usual width.
// Counting them, unlike a clock, is fair on a busy machine and repeats.
int64_t NodesInEqualTime(int64_t nodes, const NetPtr& net);

// Search explains the methods.
class Thinker {
 public:
  using Observer = Search::Observer;
  // Returns one of the report's lines.
  using Picker =
      absl::FunctionRef<const SearchReport::Line&(const SearchReport&)>;

  struct Choice {
    const SearchReport::Line& line() const { return report.lines[rank]; }

    SearchReport report;
    size_t rank = 0;
  };

  // Untrained if `net` is null.
  Thinker(const NetPtr& net, const proto::SearchConfig& config);
  // On one thread.
  Thinker(std::unique_ptr<Evaluator> evaluator,
          const proto::SearchConfig& config);

  SearchReport Think(const Playthrough& play, const SearchLimits& limits,
                     const Observer& observer = nullptr);
  // Thinks, and picks a line. If a wall follows its move, the line has that
  // too, and `limits` are for both together.
  Choice Choose(const Playthrough& play, const SearchLimits& limits,
                Picker pick, const Observer& observer = nullptr);
  void Forget(uint64_t seed = 0);

 private:
  bool UsesAlphaBeta(const Rules& rules, const SearchLimits& limits) const;
  SearchReport Dispatch(const Playthrough& play, const SearchLimits& limits,
                        const Observer& observer);
  // `limits` are what is left of the move's.
  void AddWall(const Playthrough& play, const SearchLimits& limits, Picker pick,
               Choice& choice);

  proto::SearchConfig config_;
  bool has_net_ = false;
  bool has_fast_net_ = false;
  std::vector<std::unique_ptr<Evaluator>> evaluators_;
  std::unique_ptr<Search> mcts_;
  std::unique_ptr<Search> alpha_beta_;  // Null until it is needed.
  std::unique_ptr<Search> series_;      // Likewise.
  KingHunt hunt_;
};

}  // namespace wildzero
