#include <array>
#include <utility>

#include "engine/util/status.h"
#include "trainer/learner/sparse_model.h"
#include "trainer/learner/trainee.h"

namespace wildzero {
namespace {

using Tensor = std::vector<float> FloatWeights::*;
constexpr std::array<std::pair<const char*, Tensor>, 8> kTensors = {{
    {"inputs", &FloatWeights::inputs},
    {"bias", &FloatWeights::bias},
    {"value", &FloatWeights::value},
    {"value_bias", &FloatWeights::value_bias},
    {"outcome", &FloatWeights::outcome},
    {"outcome_bias", &FloatWeights::outcome_bias},
    {"policy", &FloatWeights::policy},
    {"facts", &FloatWeights::facts},
}};

class SparseTrainee final : public Trainee {
 public:
  SparseTrainee(VariantPtr variant, const FloatWeights& weights, int threads)
      : variant_(std::move(variant)),
        model_(variant_->features(), weights, threads),
        average_(weights),
        parts_(threads) {}

  Losses Step(Drawer draw, const StepSettings& settings) override {
    Crew& crew = model_.crew();
    crew.Run([&](int part) { draw(part, crew.size(), parts_[part]); });
    const Losses losses = model_.Backward(parts_, settings.policy_weight);
    model_.Update(settings.step, settings.rate, settings.weight_decay);
    return losses;
  }

  Losses Measure(const Samples& batch) override {
    return model_.Measure(batch);
  }

  std::string NetFile(float share, bool averaged, int64_t steps) override {
    const FloatWeights weights = model_.Weights();
    for (const auto& [name, tensor] : kTensors) {
      const std::vector<float>& newest = weights.*tensor;
      std::vector<float>& mean = average_.*tensor;
      for (size_t i = 0; i < mean.size(); ++i)
        mean[i] += share * (newest[i] - mean[i]);
    }
    return WriteNet(*variant_, averaged ? average_ : weights, steps);
  }

  void Save(proto::Checkpoint& checkpoint) override {
    for (const auto& [name, floats] : Tensors()) {
      (*checkpoint.mutable_tensors())[name].assign(
          reinterpret_cast<const char*>(floats.data()), floats.size_bytes());
    }
  }

  absl::Status Restore(const proto::Checkpoint& checkpoint) override {
    for (const auto& [name, floats] : Tensors())
      RETURN_IF_ERROR(RestoreTensor(checkpoint, name, floats));
    return absl::OkStatus();
  }

 private:
  std::vector<std::pair<std::string, std::span<float>>> Tensors() {
    std::vector<std::pair<std::string, std::span<float>>> tensors;
    for (const auto& [name, parameter] : model_.Parameters()) {
      tensors.emplace_back(name, parameter->values);
      tensors.emplace_back(name + ".mean", parameter->mean);
      tensors.emplace_back(name + ".square", parameter->square);
    }
    for (const auto& [name, tensor] : kTensors)
      tensors.emplace_back(absl::StrCat(name, ".average"), average_.*tensor);
    return tensors;
  }

  const VariantPtr variant_;
  SparseModel model_;
  FloatWeights average_;
  std::vector<Samples> parts_;
};

}  // namespace

std::unique_ptr<Trainee> NewSparseTrainee(VariantPtr variant,
                                          const FloatWeights& weights,
                                          int threads) {
  return std::make_unique<SparseTrainee>(std::move(variant), weights, threads);
}

}  // namespace wildzero
