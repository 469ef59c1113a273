// How well a player's belief finds a hidden king.
#pragma once

#include <cstdint>

#include "engine/notation/playthrough.h"

namespace wildzero {

struct BeliefScore {
  // Adds each turn of a game whose rules hide the enemy pieces.
  void Add(const Playthrough& play, uint64_t seed);

  // The share of turns on which the belief's likeliest square was the king's.
  double found() const { return hits / turns; }
  // The same for a uniform guess among the squares without an own piece.
  double guessed() const { return uniform_hits / turns; }

  double turns = 0;
  double hits = 0;
  double uniform_hits = 0;
};

}  // namespace wildzero
