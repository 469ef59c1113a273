// One thread's part of a batch, on its way through the sparse net and back. It
// reads the weights, and writes only to itself.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "trainer/learner/sparse/value_head.h"
#include "trainer/learner/trainee.h"

namespace wildzero {

struct SparseParameters {
  Parameter inputs;
  Parameter bias;
  ValueHead head;
  Parameter policy;
  Parameter move_features;
};

class SparseLane {
 public:
  // What the whole batch divides its losses by.
  struct Totals {
    int64_t samples = 0;
    int64_t decisions = 0;
  };

  // `net` must outlive it.
  explicit SparseLane(const SparseParameters& net);

  // Returns this part's share of the batch's losses.
  Losses Run(const Samples& part, Totals totals, bool learn,
             LossWeights weights);

  // After a run that learns, these add its gradient to the net's: the first for
  // all that is small, and the second for some columns of the large tables.
  void AddSmallGradients(SparseParameters& net);
  void AddRowGradients(SparseParameters& net, Columns columns) const;

 private:
  // The rows of all samples, one after the other.
  struct RowLists {
    std::span<const ScaledRow> Of(size_t sample) const {
      return std::span(rows).subspan(starts[sample],
                                     starts[sample + 1] - starts[sample]);
    }
    std::span<ScaledRow> Newest() {
      return std::span(rows).subspan(starts.back());
    }
    void EndSample() { starts.push_back(rows.size()); }
    void Clear() {
      rows.clear();
      starts.assign(1, 0);
    }

    std::vector<ScaledRow> rows;
    std::vector<size_t> starts;
  };

  void ComputeHidden(const Samples& part);
  float PolicyLoss(const Sample& sample, const float* hidden);
  void PolicyBackward(const Sample& sample, float scale, float* slope);

  const SparseParameters& net_;
  const size_t width_;
  const RowKernels kernels_ = BestRowKernels();
  AlignedFloats hidden_;
  AlignedFloats slopes_;  // The gradient of `hidden_`.
  std::vector<float> targets_;
  std::vector<float>
      errors_;  // By move: the net's probability less the target.
  RowLists input_rows_;
  RowLists policy_rows_;  // Scaled by their gradients.
  std::vector<uint8_t> inputs_touched_;
  std::vector<uint8_t> policy_touched_;
  std::vector<uint8_t> move_features_touched_;
  std::vector<float> move_feature_gradient_;
  ValueHead::Gradient head_gradient_;
};

}  // namespace wildzero
