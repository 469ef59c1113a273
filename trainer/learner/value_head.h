// The dense part of the sparse net, trained by LibTorch's autograd.
#pragma once

#include <span>

#include "trainer/learner/parameter.h"

namespace wildzero {

struct ValueHead {
  // Returns the mean cross-entropy. `hidden` has a row for each sample, and
  // `targets` its chances of a win, a draw and a loss. Unless `hidden_gradient`
  // is null, sets it and the gradients of the four parameters.
  float Run(std::span<float> hidden, std::span<float> targets,
            float* hidden_gradient);

  Parameter value;
  Parameter value_bias;
  Parameter outcome;
  Parameter outcome_bias;
};

// Keeps LibTorch on the calling thread, and makes that thread round the tiny
// numbers that Adam's moments decay to, which are slow, to zero.
void PrepareThreadForTraining();

}  // namespace wildzero
