// What each side attacks and threatens. A net is told this outright, since one
// layer cannot work it out from where the pieces stand.
#pragma once

#include <array>

#include "engine/net/feature_set.h"
#include "engine/rules/position.h"

namespace wildzero {

// The squares on which one side could capture.
template <typename Bits>
struct Control {
  // Only the entries of the variant's kinds are set.
  using ByKind = std::array<Bits, kKindsIn<Bits>>;

  Control(const Position<Bits>& position, Color color);

  Bits attacked = 0;
  Bits twice = 0;    // By two pieces or more.
  Bits guarded = 0;  // By a piece that is not royal.
  ByKind by_kind;
  // Where a piece would attack the enemy king by a leap or a line.
  ByKind checking;
};

// By colour.
template <typename Bits>
using Controls = std::array<Control<Bits>, 2>;

// Fills the slots of `features.pressure`, which must be empty.
template <typename Bits>
void WritePressure(const FeatureSet& features, const Position<Bits>& position,
                   const Controls<Bits>& controls, Row* slots);

}  // namespace wildzero
