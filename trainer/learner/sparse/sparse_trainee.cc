#include <algorithm>
#include <array>
#include <utility>

#include "engine/util/status.h"
#include "trainer/learner/sparse/sparse_model.h"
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
    {"facts", &FloatWeights::move_features},
}};

// Copies rows of `narrow` floats to the start of rows of `wide`, or a tensor
// that does not depend on the width as it is.
void CopyColumns(std::span<const float> from, size_t narrow,
                 std::span<float> to, size_t wide) {
  if (from.size() == to.size()) narrow = wide = from.size();
  for (size_t row = 0; row * narrow < from.size(); ++row)
    std::ranges::copy(from.subspan(row * narrow, narrow), &to[row * wide]);
}

// Checkpoints of 0.1.0 lack these factors. They hold nothing of the net, and so
// can start afresh.
bool MayBeAbsent(std::string_view tensor) {
  return tensor.starts_with("rank_") || tensor.starts_with("file_") ||
         tensor.starts_with("from_") || tensor.starts_with("to_");
}

class SparseTrainee final : public Trainee {
 public:
  SparseTrainee(VariantPtr variant, const Encoder& encoder,
                const FloatWeights& weights, int threads)
      : Trainee(encoder),
        variant_(std::move(variant)),
        model_(std::make_unique<SparseModel>(
            variant_->rules(), encoder.features(), weights, threads)),
        average_(weights),
        parts_(threads) {}

  Losses Step(Drawer draw, const StepSettings& settings) override {
    ThreadPool& pool = model_->pool();
    pool.Run([&](int part) { draw(part, pool.size(), parts_[part]); });
    const Losses losses = model_->Backward(parts_, settings.losses);
    model_->Update(settings);
    return losses;
  }

  Losses Measure(const Samples& batch) override {
    return model_->Measure(batch);
  }

  std::string NetFile(float share, bool averaged, int64_t steps) override {
    const FloatWeights weights = model_->Weights();
    for (const auto& [name, tensor] : kTensors) {
      const std::vector<float>& newest = weights.*tensor;
      std::vector<float>& mean = average_.*tensor;
      for (size_t i = 0; i < mean.size(); ++i)
        mean[i] += share * (newest[i] - mean[i]);
    }
    return WriteNet(*variant_, encoder(), averaged ? average_ : weights, steps);
  }

  int width() const override { return average_.width; }

  void Widen(int width, Random& random) override {
    SparseTrainee wide = Blank(width, random);
    const auto targets = wide.Tensors();
    const auto sources = Tensors();
    for (size_t i = 0; i < sources.size(); ++i)
      CopyColumns(sources[i].second, average_.width, targets[i].second, width);
    Become(std::move(wide));
  }

  void Save(proto::Checkpoint& checkpoint) override {
    for (const auto& [name, floats] : Tensors()) {
      (*checkpoint.mutable_tensors())[name].assign(
          reinterpret_cast<const char*>(floats.data()), floats.size_bytes());
    }
  }

  absl::Status Restore(const proto::Checkpoint& checkpoint) override {
    if (const int stored = WidthOf(checkpoint); stored != width()) {
      Random random;
      Become(Blank(stored, random));
    }
    for (const auto& [name, floats] : Tensors()) {
      if (MayBeAbsent(name) && !checkpoint.tensors().contains(name)) continue;
      RETURN_IF_ERROR(RestoreTensor(checkpoint, name, floats));
    }
    return absl::OkStatus();
  }

 private:
  // Or else this net's, so that a misfit is named.
  int WidthOf(const proto::Checkpoint& checkpoint) const {
    const auto bias = checkpoint.tensors().find("bias");
    if (bias == checkpoint.tensors().end()) return width();
    const size_t units = bias->second.size() / sizeof(float);
    const bool possible =
        units > 0 && units <= kMaxWidth && units % kWidthStep == 0;
    return possible ? static_cast<int>(units) : width();
  }

  // One whose hidden units have random inputs, and no say in any output.
  SparseTrainee Blank(int width, Random& random) const {
    FloatWeights weights =
        FloatWeights::Initial(encoder().features(), width, random);
    std::ranges::fill(weights.value, 0);
    return {variant_, encoder(), weights, static_cast<int>(parts_.size())};
  }

  void Become(SparseTrainee other) {
    model_ = std::move(other.model_);
    average_ = std::move(other.average_);
  }

  std::vector<std::pair<std::string, std::span<float>>> Tensors() {
    std::vector<std::pair<std::string, std::span<float>>> tensors;
    for (const auto& [name, parameter] : model_->Parameters()) {
      tensors.emplace_back(name, parameter->values);
      tensors.emplace_back(name + ".mean", parameter->mean);
      tensors.emplace_back(name + ".square", parameter->square);
    }
    for (const auto& [name, tensor] : kTensors)
      tensors.emplace_back(absl::StrCat(name, ".average"), average_.*tensor);
    return tensors;
  }

  const VariantPtr variant_;
  std::unique_ptr<SparseModel> model_;
  FloatWeights average_;
  std::vector<Samples> parts_;
};

absl::StatusOr<std::unique_ptr<Trainee>> Create(const Trainee::Start& start) {
  const FeatureSet& features = start.encoder.features();
  Random random(start.config.seed());
  FloatWeights weights =
      FloatWeights::Initial(features, start.config.net().width(), random);
  if (const NetPtr& initial = start.initial) {
    weights.CopyByName(features,
                       FloatWeights::Dequantise(initial->stored().sparse()),
                       initial->encoder().features());
  }
  return std::make_unique<SparseTrainee>(start.variant, start.encoder, weights,
                                         start.threads);
}

const Trainees::Registration kRegistration(std::string(kSparse), Create);

}  // namespace
}  // namespace wildzero
