// What chance does: dice, cards, gifts and events.
#pragma once

#include "engine/game/table.h"

namespace wildzero {

// For a table at which chance acts next.
template <typename Bits>
struct Fortune {
  static void Outcomes(const Table<Bits>& table, ActionList& outcomes);
  static float Probability(const Table<Bits>& table, Action outcome);
  // The same, with one card standing for all that have its effect.
  static void Branches(const Table<Bits>& table, ActionList& outcomes);
  static float BranchProbability(const Table<Bits>& table, Action outcome);

  static void Apply(Table<Bits>& table, Action outcome);
  // Lets the bacteria on every board breed.
  static void EndRound(Table<Bits>& table);
};

extern template struct Fortune<Bits64>;
extern template struct Fortune<Bits128>;

}  // namespace wildzero
