// How a team expects its hidden opponent to play.
#pragma once

#include <span>

#include "engine/game/game.h"

namespace wildzero {

class OpponentModel {
 public:
  virtual ~OpponentModel() = default;
  // Writes the chance that the chooser of `world` makes each of `tries`.
  virtual void Predict(StateRef world, std::span<const Action> tries,
                       float* chances) = 0;
};

}  // namespace wildzero
