#include "trainer/learner/sparse/value_head.h"

// These few headers compile in a fraction of the time of <torch/torch.h>.
#include <ATen/core/Tensor.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/leaky_relu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/log_softmax.h>

#include <algorithm>
#include <array>

#include "engine/nn/sparse/float_weights.h"

namespace wildzero {
namespace {

// Nothing writes to the numbers.
at::Tensor Variable(const float* numbers, at::IntArrayRef shape, bool learns) {
  return at::from_blob(const_cast<float*>(numbers), shape, at::kFloat)
      .requires_grad_(learns);
}

void CopyGradient(const at::Tensor& variable, float* destination) {
  const at::Tensor gradient = variable.grad().contiguous();
  std::copy_n(gradient.const_data_ptr<float>(), gradient.numel(), destination);
}

}  // namespace

float ValueHead::Run(std::span<const float> hidden,
                     std::span<const float> targets, int64_t batch_size,
                     float weight, float* hidden_gradient,
                     Gradient& gradient) const {
  const bool learns = hidden_gradient != nullptr;
  const int64_t samples = std::ssize(targets) / kOutcomes;
  const int64_t width = std::ssize(hidden) / samples;
  const at::Tensor input = Variable(hidden.data(), {samples, width}, learns);
  const std::array<at::Tensor, 4> weights = {
      Variable(value.values.data(), {kValueUnits, width}, learns),
      Variable(value_bias.values.data(), {kValueUnits}, learns),
      Variable(outcome.values.data(), {kOutcomes, kValueUnits}, learns),
      Variable(outcome_bias.values.data(), {kOutcomes}, learns)};

  const at::Tensor units =
      at::leaky_relu(at::linear(input, weights[0], weights[1]), kLeakySlope);
  const at::Tensor logs =
      at::log_softmax(at::linear(units, weights[2], weights[3]), 1);
  const at::Tensor loss =
      logs.mul(Variable(targets.data(), {samples, kOutcomes}, false))
          .sum()
          .div(-batch_size);
  if (learns) {
    loss.mul(weight).backward();
    CopyGradient(input, hidden_gradient);
    for (size_t i = 0; i < weights.size(); ++i) {
      gradient[i].resize(weights[i].numel());
      CopyGradient(weights[i], gradient[i].data());
    }
  }
  return loss.item<float>();
}

void ValueHead::Add(const Gradient& gradient) {
  const std::array<Parameter*, 4> parameters = {&value, &value_bias, &outcome,
                                                &outcome_bias};
  for (size_t i = 0; i < parameters.size(); ++i) {
    AlignedFloats& sum = parameters[i]->gradient;
    std::ranges::transform(gradient[i], sum, sum.begin(), std::plus());
    parameters[i]->touched[0] = 1;
  }
}

}  // namespace wildzero
