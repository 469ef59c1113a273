// A net that LibTorch runs, on the current device. Play and training both use
// it. Only .cc files include this, since it needs LibTorch.
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/nn/net.h"

namespace wildzero {

class Network {
 public:
  enum class Use : uint8_t { kPlay, kTraining };

  // Each position is its input rows, without the empty ones.
  using Positions = std::span<const std::span<const FeatureIndex>>;

  // In float32. A move's logit is the cells of its two policy slots, plus the
  // number of its feature.
  struct Output {
    at::Tensor outcomes;  // For each position, logits of a win, draw and loss.
    at::Tensor cells;     // For each position, a number for each CellOf().
    at::Tensor move_features;  // The same for all positions.
  };

  struct Weight {
    std::string name;
    at::Tensor tensor;  // In float32. It learns if it requires a gradient.
    float rate = 1;     // A multiple of the learning rate.
  };

  virtual ~Network() = default;

  // Thread-safe in play.
  virtual Output Forward(Positions positions) = 0;
  virtual int64_t CellOf(PolicySlot slot) const = 0;
  // In the order of their names, as a net file holds them. In training, a
  // change to one changes the network.
  virtual std::vector<Weight> Weights() const = 0;
};

absl::StatusOr<std::unique_ptr<Network>> ConvNetwork(const Net& net,
                                                     Network::Use use);
absl::StatusOr<std::unique_ptr<Network>> ModuleNetwork(const Net& net,
                                                       Network::Use use);

// Serves searches, whose questions it answers in batches.
std::shared_ptr<const Model> BatchedModel(Encoder encoder,
                                          std::unique_ptr<Network> network);
std::vector<NamedTensor> NamedTensors(const Network& network);

}  // namespace wildzero
