// A beam search for the best ways to play out a series of moves.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "engine/game/game_state.h"
#include "engine/nn/evaluator.h"

namespace wildzero {

// A series, or the beginning of one.
struct MoveSeries {
  absl::InlinedVector<Action, 12> moves;
  uint64_t key = 0;  // Of the position after them.
  // That the policy comes to this position, by these moves in any order.
  float probability = 1;
  float value = 0;  // For its player.
  bool finished = false;
  Result result = Result::kOngoing;
};

template <typename Bits>
class Beam {
 public:
  // Is told of each position that is looked at.
  using MustEnd = std::function<bool()>;

  Beam(const GameState<Bits>& any, Evaluator& evaluator, MustEnd must_end)
      : evaluator_(evaluator),
        must_end_(std::move(must_end)),
        node_(any),
        child_(any) {}

  // Finished series from `root`, the best first, and a win alone. It follows
  // `width` after each move. Empty if it was cut short; a width of 1 never is.
  // If `first_moves` has any, a series begins with one of them.
  std::vector<MoveSeries> Run(const GameState<Bits>& root, size_t width,
                              std::span<const Action> first_moves = {});

 private:
  void GoTo(const MoveSeries& series);
  // Adds to `next_`. Returns false once the last of that is a win.
  bool Expand(const MoveSeries& series, std::span<const Action> allowed);
  void Evaluate(MoveSeries& series);

  Evaluator& evaluator_;
  const MustEnd must_end_;
  const GameState<Bits>* root_ = nullptr;
  GameState<Bits> node_;
  GameState<Bits> child_;
  std::vector<MoveSeries> next_;
  absl::flat_hash_map<uint64_t, size_t> index_;  // Into `next_`, by key.

  Inputs inputs_;
  ActionList moves_;
  std::vector<MoveFeatures> encoded_;
  std::vector<float> priors_;
};

extern template class Beam<Bits64>;
extern template class Beam<Bits128>;
extern template class Beam<Bits256>;

}  // namespace wildzero
