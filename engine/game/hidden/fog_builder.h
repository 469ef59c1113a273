// Makes up a world that looks as a side has seen it through fog.
#pragma once

#include "engine/game/hidden/world_builder.h"

namespace wildzero {

// WorldBuilder explains the methods.
template <typename Bits>
struct FogBuilder {
  static GameState<Bits> Guess(const Observation<Bits>& observation,
                               Random& random);
  static typename WorldBuilder<Bits>::Mended Mend(
      const Observation<Bits>& observation, const GameState<Bits>& donor,
      Random& random);
};

extern template struct FogBuilder<Bits64>;
extern template struct FogBuilder<Bits128>;
extern template struct FogBuilder<Bits256>;

}  // namespace wildzero
