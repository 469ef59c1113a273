// What a search asks of a net.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "engine/nn/features/encoder.h"

namespace wildzero {

// Chances of winning, drawing and losing.
struct Wdl {
  // The chances that have this value, and as much of `draw` as it leaves room
  // for.
  static Wdl Of(float value, float draw) {
    draw = std::min(draw, 1 - std::abs(value));
    return {(1 - draw + value) / 2, draw, (1 - draw - value) / 2};
  }

  float value() const { return win - loss; }

  float win = 0;
  float draw = 0;
  float loss = 0;
};

// For one thread at a time. Answers do not depend on earlier questions.
class Evaluator {
 public:
  explicit Evaluator(Encoder encoder = {}) : encoder_(std::move(encoder)) {}
  virtual ~Evaluator() = default;

  // Makes the inputs that it takes.
  const Encoder& encoder() const { return encoder_; }

  // For the side to move.
  virtual Wdl Value(const Inputs& inputs) = 0;
  // Writes the probability of each of `moves`.
  virtual void Policy(const Inputs& inputs, std::span<const MoveFeatures> moves,
                      float temperature, float* probabilities) = 0;

 private:
  const Encoder encoder_;
};

// A uniform policy and a value of zero.
class UntrainedEvaluator final : public Evaluator {
 public:
  Wdl Value(const Inputs& /*inputs*/) override {
    return {1.0F / 3, 1.0F / 3, 1.0F / 3};
  }
  void Policy(const Inputs& /*inputs*/, std::span<const MoveFeatures> moves,
              float /*temperature*/, float* probabilities) override {
    std::fill_n(probabilities, moves.size(),
                1.0F / static_cast<float>(moves.size()));
  }
};

}  // namespace wildzero
