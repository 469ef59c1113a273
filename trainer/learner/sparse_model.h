// The sparse net in floats: its losses, gradients and optimiser.
//
// LibTorch differentiates the dense value head. The sums over input rows and
// the policy's gather-and-dot have gradients written by hand, so that a sample
// touches only its own rows.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/net/float_weights.h"
#include "trainer/learner/samples.h"
#include "trainer/learner/value_head.h"

namespace wildzero {

// Mean cross-entropies, in nats.
struct Losses {
  float value = 0;
  float policy = 0;
};

class SparseModel {
 public:
  // `features` must outlive it.
  SparseModel(const FeatureSet& features, const FloatWeights& weights);

  Losses Measure(const Samples& batch);
  // Finds the gradient of value loss + `policy_weight` * policy loss.
  Losses Backward(const Samples& batch, float policy_weight);
  // Takes Adam's `step`th step, counted from 1, and clears the gradient.
  void Update(int64_t step, float rate, float weight_decay);

  FloatWeights Weights() const { return Export(&Parameter::values); }
  FloatWeights Gradient() const { return Export(&Parameter::gradient); }
  std::vector<std::pair<std::string, Parameter*>> Parameters();

 private:
  FloatWeights Export(AlignedFloats Parameter::* part) const;
  Losses Run(const Samples& batch, bool learn, float policy_weight);
  void ComputeHidden(const Samples& batch);
  void ListInputs(const Sample& sample);
  float PolicyLoss(const Sample& sample, const float* hidden);
  void PolicyBackward(const Sample& sample, float scale, const float* hidden,
                      float* slope);
  void InputBackward(const Sample& sample, const float* hidden, float* slope);
  void UpdatePieceRows(const AdamStep& by_square, const AdamStep& by_threat);

  const FeatureSet& features_;
  const size_t width_;
  const RowKernels kernels_ = BestRowKernels();
  Parameter inputs_;
  Parameter bias_;
  ValueHead head_;
  Parameter policy_;
  Parameter facts_;
  // Factors let the rows of one piece on one square, and of one piece in one
  // state of threat, learn together. Their steps go straight into those rows.
  Parameter square_factors_;
  Parameter threat_factors_;

  // Scratch space.
  AlignedFloats hidden_;
  AlignedFloats hidden_gradient_;
  std::vector<float> targets_;
  std::vector<ScaledRow> rows_;
  std::vector<float>
      errors_;  // By move: the net's probability less the target.
};

}  // namespace wildzero
