// Expects a hidden opponent to play as the net would in its place.
#pragma once

#include <vector>

#include "engine/game/hidden/opponent_model.h"
#include "engine/nn/evaluator.h"

namespace wildzero {

class PolicyModel final : public OpponentModel {
 public:
  // `evaluator` must outlive it.
  explicit PolicyModel(Evaluator& evaluator) : evaluator_(evaluator) {}

  void Predict(StateRef world, std::span<const Action> tries,
               float* chances) override {
    encoded_.resize(tries.size());
    std::visit(
        [&](const auto* state) {
          evaluator_.encoder().Encode(*state, inputs_, tries, encoded_.data());
        },
        world);
    evaluator_.Policy(inputs_, encoded_, 1, chances);
  }

 private:
  Evaluator& evaluator_;
  Inputs inputs_;
  std::vector<MoveFeatures> encoded_;
};

}  // namespace wildzero
