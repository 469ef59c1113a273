// Static exchange evaluation: what captures win, by piece values that are read
// off the net.
#pragma once

#include <array>

#include "engine/game/variant.h"
#include "engine/nn/evaluator.h"
#include "engine/rules/action.h"
#include "engine/rules/position.h"
#include "engine/search/alpha_beta/score.h"

namespace wildzero {

// It only orders and prunes moves, so it may be rough.
template <typename Bits>
class StaticExchange {
 public:
  // A kind's value is the median of what the net gives for one more of it, in
  // random openings.
  StaticExchange(const Variant& variant, Evaluator& evaluator);

  // What a capture or promotion wins at once.
  Score Gain(const Position<Bits>& position, Action move) const;
  // Whether that is more than lost again as both sides capture on its square.
  bool Loses(const Position<Bits>& position, Action move, Score gain) const;

 private:
  Score PieceValue(Color color, Kind kind) const {
    return values_[color][kind];
  }
  Score Material(const Position<Bits>& position, Color color) const;
  Square Cheapest(const Position<Bits>& position, Color color,
                  Bits pieces) const;

  std::array<std::array<Score, kMaxKinds>, 2> values_{};
};

extern template class StaticExchange<Bits64>;
extern template class StaticExchange<Bits128>;
extern template class StaticExchange<Bits256>;

}  // namespace wildzero
