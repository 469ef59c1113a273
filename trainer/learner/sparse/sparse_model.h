// The sparse net in floats: its losses, gradients and optimiser.
//
// LibTorch differentiates the dense value head. The sums over input rows and
// the policy's gather-and-dot have gradients written by hand, so that a sample
// touches only its own rows. Threads share out first the samples, and then the
// columns of the tables, so that no two ever write to one place.
#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "engine/nn/sparse/float_weights.h"
#include "engine/util/thread_pool.h"
#include "trainer/learner/sparse/factor.h"
#include "trainer/learner/sparse/sparse_lane.h"

namespace wildzero {

class SparseModel {
 public:
  SparseModel(const Rules& rules, const FeatureSet& features,
              const FloatWeights& weights, int threads = 1);

  ThreadPool& pool() { return pool_; }

  Losses Measure(const Samples& batch);
  // Finds the gradient of the weighted losses, for a batch in one part for each
  // thread.
  Losses Backward(std::span<const Samples> parts, LossWeights weights);
  // Takes the optimiser's step, and clears the gradient.
  void Update(const Trainee::StepSettings& settings);

  FloatWeights Weights() const { return Export(&Parameter::values); }
  FloatWeights Gradient() const { return Export(&Parameter::gradient); }
  std::vector<std::pair<std::string, Parameter*>> Parameters();

 private:
  FloatWeights Export(AlignedFloats Parameter::* part) const;
  Columns ColumnsOf(int member) const;
  void UpdateWideTables(const Trainee::StepSettings& settings, Columns columns);

  const FeatureTable::Range pieces_;
  const size_t width_;
  const RowKernels kernels_ = BestRowKernels();
  SparseParameters net_;
  std::vector<Factor> input_factors_;
  std::vector<Factor> policy_factors_;
  std::deque<SparseLane> lanes_;
  ThreadPool pool_;
};

}  // namespace wildzero
