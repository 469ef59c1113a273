// A move that self-play has chosen, with what a net is to learn from the
// search.
#pragma once

#include <vector>

#include "engine/rules/action.h"

namespace wildzero {

struct Decision {
  struct Target {
    Action move;
    float probability;
  };

  Action move;  // One of the game's Choices().
  float value_for_white;
  float draw;
  std::vector<Target> policy;  // Of the choices, and at least of `move`.
};

}  // namespace wildzero
