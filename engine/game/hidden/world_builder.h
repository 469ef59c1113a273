// Makes up a world that looks as a team has seen it, without tracing its past.
#pragma once

#include "engine/game/hidden/belief.h"

namespace wildzero {

// `squares` must not be empty.
template <typename Bits>
Square RandomSquare(Bits squares, Random& random) {
  for (int skip = RandomIndex(random, Count(squares)); skip > 0; --skip)
    squares &= squares - 1;
  return First(squares);
}

template <typename Bits>
struct WorldBuilder {
  struct Mended {
    GameState<Bits> world;
    bool fits;  // If not, it is the nearest that was found.
  };

  // From the observation alone: the variant's start, stirred by the moves
  // played.
  static GameState<Bits> Guess(const Observation<Bits>& observation,
                               Random& random);
  // Takes the hidden pieces of `donor`, and moves as few of them as it can.
  static Mended Mend(const Observation<Bits>& observation,
                     const GameState<Bits>& donor, Random& random);
};

extern template struct WorldBuilder<Bits64>;
extern template struct WorldBuilder<Bits128>;
extern template struct WorldBuilder<Bits256>;

}  // namespace wildzero
