// Makes up a world that looks as a team has seen it, without tracing its past.
#pragma once

#include "engine/game/belief.h"

namespace wildzero {

template <typename Bits>
struct WorldBuilder {
  struct Mended {
    Table<Bits> world;
    bool fits;  // If not, it is the nearest that was found.
  };

  // From the sighting alone: the variant's start, stirred by the moves played.
  static Table<Bits> Guess(const Sighting<Bits>& sighting, Random& random);
  // Takes the hidden pieces of `donor`, and moves as few of them as it can.
  static Mended Mend(const Sighting<Bits>& sighting, const Table<Bits>& donor,
                     Random& random);
};

extern template struct WorldBuilder<Bits64>;
extern template struct WorldBuilder<Bits128>;

}  // namespace wildzero
