// The residual convolutional net, as a function of its weights. Play and
// training both use it. Only .cc files include this, since it needs LibTorch.
//
// Each input row is a plane at a square, or else holds for all squares. A
// move's logit is the output for its two policy slots, plus the scalar of its
// feature, as in the sparse net.
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/nn/features/feature_set.h"
#include "engine/util/random.h"
#include "proto/net.pb.h"

namespace wildzero {

using Tensors = std::vector<at::Tensor>;

class ConvModule {
 public:
  // In float32.
  struct Output {
    at::Tensor outcomes;  // For each position, logits of a win, draw and loss.
    at::Tensor cells;     // For each position, a number for each CellOf().
  };

  ConvModule(const Rules& rules, const FeatureSet& features, int channels,
             int blocks);

  // Both are in float32, on the CPU. The last tensor is for the move features.
  Tensors Initial(Random& random) const;
  absl::StatusOr<Tensors> Unpack(const proto::TensorWeights& stored) const;
  proto::TensorWeights Pack(const Tensors& weights) const;

  // The weights as Forward() wants them on the current device.
  static Tensors ForComputing(const Tensors& weights);
  // Each position is its input rows, without the empty ones.
  Output Forward(
      const Tensors& weights,
      std::span<const std::span<const FeatureIndex>> positions) const;

  int64_t CellOf(PolicySlot slot) const {
    return policy_.squares[slot] * policy_.count + policy_.planes[slot];
  }

  int channels() const { return static_cast<int>(channels_); }

 private:
  // By row of a table. The square after the last stands for none.
  struct Planes {
    std::vector<int64_t> planes;
    std::vector<int64_t> squares;
    int64_t count = 0;
  };
  struct Shape {
    std::vector<int64_t> sizes;
    float spread;  // Of its first values.
  };

  static Planes SplitIntoPlanes(const FeatureTable& table,
                                const Geometry& board);
  std::vector<Shape> Shapes() const;
  at::Tensor Embed(
      const at::Tensor& table,
      std::span<const std::span<const FeatureIndex>> positions) const;

  const Geometry board_;
  const int64_t channels_;
  const int blocks_;

  const int64_t move_features_;
  const Planes inputs_;
  const Planes policy_;
};

std::string TensorBytes(const at::Tensor& floats);
// A copy of `numbers` on the current device.
at::Tensor OnDevice(std::span<const int64_t> numbers);
at::Tensor OnDevice(std::span<const float> numbers);

}  // namespace wildzero
