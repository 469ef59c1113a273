// Rules that a file of engine/variants/parts adds to a side, as functions that
// the move generator and the endings call.
#pragma once

#include <functional>

#include "engine/board/bitboard.h"
#include "engine/rules/action.h"
#include "engine/rules/types.h"

namespace wildzero {

template <typename Bits>
struct Position;

// A function of a position of either width, such as a generic lambda.
template <typename Answer, typename... Rest>
class PositionFunction {
 public:
  template <typename Function>
  explicit PositionFunction(const Function& function)
      : narrow_(function), wide_(function) {}

  Answer operator()(const Position<Bits64>& position, Rest... rest) const {
    return narrow_(position, rest...);
  }
  Answer operator()(const Position<Bits128>& position, Rest... rest) const {
    return wide_(position, rest...);
  }

 private:
  std::function<Answer(const Position<Bits64>&, Rest...)> narrow_;
  std::function<Answer(const Position<Bits128>&, Rest...)> wide_;
};

// Ends the game whatever moves there are, or returns an ongoing outcome.
using EndingRule = PositionFunction<Outcome>;

// Whether a move is allowed, given the board after it. The turn has not passed.
using MoveRule = PositionFunction<bool, Action>;

}  // namespace wildzero
