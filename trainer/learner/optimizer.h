// The optimiser's settings, as inner loops take them.
#pragma once

#include <cmath>
#include <cstdint>

namespace wildzero {

// AdamW, or SGD with momentum. proto/config.proto explains the fields.
struct Optimizer {
  static constexpr float kEpsilon = 1e-8F;

  // Adam's bias corrections: what the rate of the `step`th step, counted from
  // 1, is multiplied by.
  float Correction(int64_t step) const {
    const auto t = static_cast<float>(step);
    return sgd ? 1
               : std::sqrt(1 - std::pow(beta2, t)) /
                     (1 - std::pow(momentum, t));
  }

  bool sgd;
  float momentum;
  float beta2;
};

struct OptimizerStep {
  float rate;  // With its correction.
  float keep;  // The share of each weight that decay leaves.
  Optimizer optimizer;
};

}  // namespace wildzero
