// How fast each part of a sparse net learns, as multiples of the learning rate.
#pragma once

#include <cmath>
#include <cstdint>

namespace wildzero {

// From 1 at the start of a run towards 0.
inline float Youth(int64_t steps) {
  constexpr float kHalfwaySteps = 20000;
  return kHalfwaySteps / (kHalfwaySteps + static_cast<float>(steps));
}

// A few games say little about one piece on one square, and a row that learns
// fast from them learns their noise. So at first such rows are slow, and most
// is learnt through their factors.
struct Rate {
  constexpr explicit Rate(float always) : first(always), last(always) {}
  constexpr Rate(float at_first, float at_last)
      : first(at_first), last(at_last) {}

  float At(int64_t step) const {
    return last * std::pow(first / last, Youth(step));
  }

  float first;
  float last;
};

namespace rates {

inline constexpr Rate kPieceInputs(0.035F, 0.5F);
inline constexpr Rate kOtherInputs(0.5F);
inline constexpr Rate kSquareFactors(0.075F, 0.5F);
inline constexpr Rate kThreatFactors(0.25F);
inline constexpr Rate kLineFactors(0.125F);
inline constexpr Rate kPolicy(0.5F, 1);
inline constexpr Rate kPolicyFactors(0.2F);
inline constexpr Rate kMoveFeatures(3);
inline constexpr Rate kValueLayer(0.5F);
inline constexpr Rate kOutcomeLayer(1);
inline constexpr Rate kBiases(1);

}  // namespace rates
}  // namespace wildzero
