// The optimiser's constants.
#pragma once

#include <cmath>
#include <cstdint>

namespace wildzero {

// One step of Adam, with its bias corrections folded in.
struct AdamStep {
  static constexpr float kMeanDecay = 0.9F;
  static constexpr float kSquareDecay = 0.995F;
  static constexpr float kEpsilon = 1e-8F;

  // What the rate of the `step`th step, counted from 1, is multiplied by.
  static float Correction(int64_t step) {
    const auto t = static_cast<float>(step);
    return std::sqrt(1 - std::pow(kSquareDecay, t)) /
           (1 - std::pow(kMeanDecay, t));
  }

  float rate;
  float keep;  // The share of each weight that decay leaves.
};

}  // namespace wildzero
