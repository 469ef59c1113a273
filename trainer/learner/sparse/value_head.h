// The dense part of the sparse net, trained by LibTorch's autograd.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "trainer/learner/sparse/parameter.h"

namespace wildzero {

struct ValueHead {
  // For each of the four parameters; empty stands for zero.
  using Gradient = std::array<std::vector<float>, 4>;

  // Returns the sum of cross-entropies, over `batch_size`. `hidden` has a row
  // for each sample, and `targets` its chances of a win, a draw and a loss.
  // Unless `hidden_gradient` is null, sets it and `gradient`, for that loss
  // times `weight`.
  float Run(std::span<const float> hidden, std::span<const float> targets,
            int64_t batch_size, float weight, float* hidden_gradient,
            Gradient& gradient) const;
  void Add(const Gradient& gradient);

  Parameter value;
  Parameter value_bias;
  Parameter outcome;
  Parameter outcome_bias;
};

}  // namespace wildzero
