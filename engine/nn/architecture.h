// A kind of net, as far as playing it goes. Each registers itself by the name
// that its nets' files hold; trainer/learner/trainee.h is for training it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/nn/evaluator.h"
#include "engine/util/registry.h"

namespace wildzero {

class Net;

inline constexpr int kMaxWidth = 1024;
inline constexpr int kMaxBlocks = 40;
inline constexpr int kOutcomes = 3;
// Far above any trained weight, and far below where sums overflow.
inline constexpr float kLargestWeight = 1e4F;

// A net's weights, ready to run. Thread-safe.
class Model {
 public:
  virtual ~Model() = default;
  // It may outlive the model's net.
  virtual std::unique_ptr<Evaluator> NewEvaluator() const = 0;
};

struct NamedTensor {
  std::string name;
  std::vector<int64_t> shape;
  std::vector<float> numbers;
};

struct Architecture {
  // Refuses weights that do not fit the net's features.
  absl::StatusOr<std::shared_ptr<const Model>> (*load)(const Net& net);
  // The weights of a net that has loaded, for export.
  std::vector<NamedTensor> (*tensors)(const Net& net);

  int width_step = 1;  // Its width is a multiple of this.
  bool has_blocks = false;
  bool can_widen = false;
  // Whether it gains from many searches at once, each on a thread of its own.
  // Such a net is too slow for alpha-beta.
  bool batched = false;
};

using Architectures = Registry<Architecture>;

inline absl::Status WeightsDoNotFit() {
  return absl::DataLossError("the net's weights do not fit its rules");
}

}  // namespace wildzero
