// What best play makes of a position, for the side to move.
#pragma once

#include <compare>
#include <tuple>

namespace wildzero {

struct Prospect {
  // Of the move that leads to this one.
  Prospect Before(bool progress) const {
    return {-sign, sign == 0 ? 0 : progress ? 1 : plies + 1};
  }
  // A draw, if it takes more than the `room` that the rules leave.
  Prospect Within(int room) const { return plies > room ? Prospect{} : *this; }

  bool operator==(const Prospect&) const = default;
  // The better is the greater: a quicker win, or a slower loss.
  std::strong_ordering operator<=>(const Prospect& other) const {
    return std::tuple(sign, -sign * plies) <=>
           std::tuple(other.sign, -other.sign * other.plies);
  }

  int sign = 0;  // 1 for a win, and -1 for a loss.
  // Until the end, or a move that restarts the count of quiet moves (DTZ).
  int plies = 0;
};

}  // namespace wildzero
