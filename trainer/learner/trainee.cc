#include "trainer/learner/trainee.h"

#include <cstring>
#include <utility>

#include "engine/util/status.h"

namespace wildzero {

absl::StatusOr<std::unique_ptr<Trainee>> Trainee::Create(
    VariantPtr variant, const proto::RunConfig& config, const NetPtr& initial,
    int threads) {
  const proto::NetConfig& shape = config.net();
  const bool convolutional = shape.family() == proto::NetConfig::CONVOLUTIONAL;
  if (initial != nullptr && (initial->width() != shape.width() ||
                             initial->conv_weights().blocks() !=
                                 (convolutional ? shape.blocks() : 0))) {
    return BadInput(
        "the --init net has another family or size than the run's; choose "
        "another --run");
  }
  if (convolutional)
    return NewConvTrainee(std::move(variant), config, initial, threads);
  Random random(config.seed());
  FloatWeights weights =
      FloatWeights::Initial(variant->features(), shape.width(), random);
  if (initial != nullptr)
    weights.CopyByName(variant->features(), initial->Weights(),
                       initial->variant()->features());
  return NewSparseTrainee(std::move(variant), weights, threads);
}

absl::Status Trainee::RestoreTensor(const proto::Checkpoint& checkpoint,
                                    const std::string& name,
                                    std::span<float> floats) {
  const auto stored = checkpoint.tensors().find(name);
  if (stored == checkpoint.tensors().end() ||
      stored->second.size() != floats.size_bytes()) {
    return absl::FailedPreconditionError(
        absl::StrCat("the checkpoint's ", name, " do not fit this run's net"));
  }
  std::memcpy(floats.data(), stored->second.data(), floats.size_bytes());
  return absl::OkStatus();
}

}  // namespace wildzero
