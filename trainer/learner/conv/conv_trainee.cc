#include <ATen/core/grad_mode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/nn/conv/conv_module.h"
#include "engine/nn/conv/device.h"
#include "engine/util/status.h"
#include "trainer/learner/adam.h"
#include "trainer/learner/trainee.h"

namespace wildzero {
namespace {

constexpr float kImpossibleLogit = -1e4F;
constexpr float kMoveFeatureRate = 3;

// A batch's targets, with each position's moves padded to one length.
struct Targets {
  Targets(const ConvModule& module, const Samples& batch) {
    for (size_t i = 0; i < batch.size(); ++i)
      width = std::max(width, std::ssize(batch[i].moves));
    const size_t size = batch.size() * width;
    from.resize(size);
    to.resize(size);
    move_features.resize(size);
    shares.resize(size);
    padding.assign(size, kImpossibleLogit);
    for (size_t i = 0; i < batch.size(); ++i) Add(module, batch[i], i * width);
  }

  void Add(const ConvModule& module, const Sample& sample, size_t at) {
    positions.push_back(sample.inputs);
    outcomes.insert(outcomes.end(), {sample.target.win, sample.target.draw,
                                     sample.target.loss});
    decisions += sample.moves.empty() ? 0 : 1;
    float total = 0;
    for (const TrainingMove& move : sample.moves)
      total += static_cast<float>(move.weight);
    for (const TrainingMove& move : sample.moves) {
      from[at] = module.CellOf(move.rows.from);
      to[at] = module.CellOf(move.rows.to);
      move_features[at] = move.rows.feature;
      shares[at] = static_cast<float>(move.weight) / total;
      padding[at++] = 0;
    }
  }

  ptrdiff_t width = 1;
  int decisions = 0;
  std::vector<std::span<const FeatureIndex>> positions;
  std::vector<float> outcomes;
  std::vector<int64_t> from;
  std::vector<int64_t> to;
  std::vector<int64_t> move_features;
  std::vector<float> shares;
  std::vector<float> padding;
};

class ConvTrainee final : public Trainee {
 public:
  ConvTrainee(const Start& start, ConvModule module, const Tensors& weights)
      : Trainee(start.encoder),
        variant_(start.variant),
        module_(std::move(module)),
        threads_(start.threads) {
    for (const at::Tensor& first : weights) {
      const at::Tensor tensor = first.to(at::Device(CurrentDevice().name));
      weights_.push_back(tensor.clone().requires_grad_());
      average_.push_back(tensor.clone());
      mean_.push_back(tensor.new_zeros(tensor.sizes()));
      square_.push_back(tensor.new_zeros(tensor.sizes()));
    }
  }

  Losses Step(Drawer draw, const StepSettings& settings) override {
    draw(0, 1, batch_);
    const auto [value, policy] = LossesOf(batch_);
    value.add(policy, settings.policy_weight).backward();
    const at::NoGradGuard no_gradient;
    for (size_t i = 0; i < weights_.size(); ++i) Update(i, settings);
    return {value.item<float>(), policy.item<float>()};
  }

  Losses Measure(const Samples& batch) override {
    const at::NoGradGuard no_gradient;
    const auto [value, policy] = LossesOf(batch);
    return {value.item<float>(), policy.item<float>()};
  }

  std::string NetFile(float share, bool averaged, int64_t steps) override {
    PrepareThreadForTorch(threads_);
    const at::NoGradGuard no_gradient;
    for (size_t i = 0; i < weights_.size(); ++i)
      average_[i].lerp_(weights_[i], share);
    proto::Net net;
    net.set_architecture(kConvolutional);
    *net.mutable_tensors() = module_.Pack(averaged ? average_ : weights_);
    return WriteNet(*variant_, encoder(), std::move(net), steps);
  }

  int width() const override { return module_.channels(); }

  void Save(proto::Checkpoint& checkpoint) override {
    for (const auto& [name, tensor] : Named())
      (*checkpoint.mutable_tensors())[name] = TensorBytes(tensor);
  }

  absl::Status Restore(const proto::Checkpoint& checkpoint) override {
    const at::NoGradGuard no_gradient;
    for (const auto& [name, tensor] : Named()) {
      std::vector<float> floats(tensor.numel());
      RETURN_IF_ERROR(RestoreTensor(checkpoint, name, floats));
      tensor.copy_(OnDevice(floats).view(tensor.sizes()));
    }
    return absl::OkStatus();
  }

 private:
  std::pair<at::Tensor, at::Tensor> LossesOf(const Samples& batch) const {
    PrepareThreadForTorch(threads_);
    const Targets targets(module_, batch);
    const auto table = [&](const auto& numbers) {
      return OnDevice(numbers).view({-1, targets.width});
    };
    const ConvModule::Output output =
        module_.Forward(ConvModule::ForComputing(weights_), targets.positions);
    const at::Tensor logits =
        output.cells.gather(1, table(targets.from))
            .add(output.cells.gather(1, table(targets.to)))
            .add(weights_.back().take(table(targets.move_features)))
            .add(table(targets.padding));
    const at::Tensor outcomes =
        OnDevice(targets.outcomes).view({-1, kOutcomes});
    return {output.outcomes.log_softmax(1).mul(outcomes).sum().div(
                -outcomes.size(0)),
            logits.log_softmax(1)
                .mul(table(targets.shares))
                .sum()
                .div(-std::max(targets.decisions, 1))};
  }

  // Adam, with decay of the matrices and kernels.
  void Update(size_t i, const StepSettings& settings) {
    const at::Tensor& gradient = weights_[i].grad();
    const float rate =
        settings.rate * (i + 1 == weights_.size() ? kMoveFeatureRate : 1);
    mean_[i].lerp_(gradient, 1 - AdamStep::kMeanDecay);
    square_[i].lerp_(gradient.square(), 1 - AdamStep::kSquareDecay);
    if (weights_[i].dim() > 1)
      weights_[i].mul_(1 - rate * settings.weight_decay);
    weights_[i].addcdiv_(mean_[i], square_[i].sqrt().add_(AdamStep::kEpsilon),
                         -rate * AdamStep::Correction(settings.step));
    gradient.zero_();
  }

  std::vector<std::pair<std::string, at::Tensor>> Named() const {
    std::vector<std::pair<std::string, at::Tensor>> named;
    for (size_t i = 0; i < weights_.size(); ++i) {
      const std::string name = absl::StrCat("conv.", i);
      named.insert(named.end(), {{name, weights_[i]},
                                 {name + ".average", average_[i]},
                                 {name + ".mean", mean_[i]},
                                 {name + ".square", square_[i]}});
    }
    return named;
  }

  const VariantPtr variant_;
  const ConvModule module_;
  const int threads_;
  Tensors weights_;
  Tensors average_;
  Tensors mean_;
  Tensors square_;
  Samples batch_;
};

absl::StatusOr<std::unique_ptr<Trainee>> Create(const Trainee::Start& start) {
  PrepareThreadForTorch(start.threads);
  const proto::NetConfig& shape = start.config.net();
  ConvModule module(start.variant->rules(), start.encoder.features(),
                    shape.width(), shape.blocks());
  Random random(start.config.seed());
  Tensors weights = module.Initial(random);
  if (const NetPtr& initial = start.initial) {
    if (!initial->CheckPlays(*start.variant).ok() ||
        initial->encoder().names() != start.encoder.names())
      return BadInput(
          "a convolutional --init net must have the run's rules and inputs");
    ASSIGN_OR_RETURN(weights, module.Unpack(initial->stored().tensors()));
  }
  return std::make_unique<ConvTrainee>(start, std::move(module), weights);
}

const Trainees::Registration kRegistration(std::string(kConvolutional), Create);

}  // namespace
}  // namespace wildzero
