// Trains the nets that LibTorch runs: convolutional ones, and users' modules.
#include <ATen/core/grad_mode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/nn/conv/conv_module.h"
#include "engine/nn/conv/device.h"
#include "engine/nn/conv/network.h"
#include "engine/nn/conv/torch_module.h"
#include "engine/util/status.h"
#include "trainer/learner/optimizer.h"
#include "trainer/learner/trainee.h"

namespace wildzero {
namespace {

constexpr float kImpossibleLogit = -1e4F;

// A batch's targets, with each position's moves padded to one length.
struct Targets {
  Targets(const Network& network, const Samples& batch) {
    for (size_t i = 0; i < batch.size(); ++i)
      width = std::max(width, std::ssize(batch[i].moves));
    const size_t size = batch.size() * width;
    from.resize(size);
    to.resize(size);
    move_features.resize(size);
    shares.resize(size);
    padding.assign(size, kImpossibleLogit);
    for (size_t i = 0; i < batch.size(); ++i) Add(network, batch[i], i * width);
  }

  void Add(const Network& network, const Sample& sample, size_t at) {
    positions.push_back(sample.inputs);
    outcomes.insert(outcomes.end(), {sample.target.win, sample.target.draw,
                                     sample.target.loss});
    decisions += sample.moves.empty() ? 0 : 1;
    float total = 0;
    for (const TrainingMove& move : sample.moves)
      total += static_cast<float>(move.weight);
    for (const TrainingMove& move : sample.moves) {
      from[at] = network.CellOf(move.rows.from);
      to[at] = network.CellOf(move.rows.to);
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

class NetworkTrainee final : public Trainee {
 public:
  // `network` is that of the `first` net, for training.
  NetworkTrainee(const Start& start, NetPtr first,
                 std::unique_ptr<Network> network)
      : Trainee(start.encoder),
        variant_(start.variant),
        first_(std::move(first)),
        network_(std::move(network)),
        threads_(start.threads) {
    for (const Network::Weight& weight : weights_) {
      const at::Tensor tensor = weight.tensor.detach();
      average_.push_back(tensor.clone());
      mean_.push_back(tensor.new_zeros(tensor.sizes()));
      square_.push_back(tensor.new_zeros(tensor.sizes()));
    }
  }

  Losses Step(Drawer draw, const StepSettings& settings) override {
    draw(0, 1, batch_);
    const auto [value, policy] = LossesOf(batch_);
    value.mul(settings.losses.value)
        .add(policy, settings.losses.policy)
        .backward();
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
      average_[i].lerp_(weights_[i].tensor, share);
    proto::Net net = first_->stored();
    net.clear_for_points();  // That follows from the rules that it trains on.
    for (int i = 0; i < std::ssize(weights_); ++i) {
      net.mutable_tensors()->set_tensors(
          i, TensorBytes(averaged ? average_[i] : weights_[i].tensor));
    }
    return WriteNet(*variant_, encoder(), std::move(net), steps);
  }

  int width() const override { return first_->width(); }

  void Save(proto::Checkpoint& checkpoint) override {
    for (const auto& [name, tensor] : Named())
      (*checkpoint.mutable_tensors())[name] = TensorBytes(tensor);
    if (const auto& stored = first_->stored().tensors(); stored.has_module())
      checkpoint.set_module(stored.module());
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
    const Targets targets(*network_, batch);
    const auto table = [&](const auto& numbers) {
      return OnDevice(numbers).view({-1, targets.width});
    };
    const Network::Output output = network_->Forward(targets.positions);
    const at::Tensor logits =
        output.cells.gather(1, table(targets.from))
            .add(output.cells.gather(1, table(targets.to)))
            .add(output.move_features
                     .index_select(0, OnDevice(targets.move_features))
                     .view({-1, targets.width}))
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

  // Only matrices and kernels decay.
  void Update(size_t i, const StepSettings& settings) {
    const at::Tensor& weight = weights_[i].tensor;
    const at::Tensor& gradient = weight.grad();
    if (!gradient.defined()) return;
    const Optimizer& optimizer = settings.optimizer;
    const float rate = settings.rate * weights_[i].rate;
    if (weight.dim() > 1) weight.mul_(1 - rate * settings.weight_decay);
    if (optimizer.sgd) {
      weight.add_(mean_[i].mul_(optimizer.momentum).add_(gradient), -rate);
    } else {
      mean_[i].lerp_(gradient, 1 - optimizer.momentum);
      square_[i].lerp_(gradient.square(), 1 - optimizer.beta2);
      weight.addcdiv_(mean_[i], square_[i].sqrt().add_(Optimizer::kEpsilon),
                      -rate * optimizer.Correction(settings.step));
    }
    gradient.zero_();
  }

  std::vector<std::pair<std::string, at::Tensor>> Named() const {
    std::vector<std::pair<std::string, at::Tensor>> named;
    for (size_t i = 0; i < weights_.size(); ++i) {
      const std::string name = absl::StrCat("conv.", i);
      named.insert(named.end(), {{name, weights_[i].tensor},
                                 {name + ".average", average_[i]},
                                 {name + ".mean", mean_[i]},
                                 {name + ".square", square_[i]}});
    }
    return named;
  }

  const VariantPtr variant_;
  const NetPtr first_;
  const std::unique_ptr<Network> network_;
  const int threads_;
  const std::vector<Network::Weight> weights_ = network_->Weights();
  Tensors average_;
  Tensors mean_;
  Tensors square_;
  Samples batch_;
};

absl::StatusOr<std::unique_ptr<Trainee>> BeginFrom(
    const Trainee::Start& start, const NetPtr& first,
    decltype(ConvNetwork) make_network) {
  if (!first->CheckPlays(*start.variant).ok() ||
      first->encoder().names() != start.encoder.names()) {
    return BadInput("a ", first->architecture_name(),
                    " --init net must have the run's rules and inputs");
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Network> network,
                   make_network(*first, Network::Use::kTraining));
  return std::make_unique<NetworkTrainee>(start, first, std::move(network));
}

absl::StatusOr<std::unique_ptr<Trainee>> CreateConv(
    const Trainee::Start& start) {
  if (start.initial != nullptr)
    return BeginFrom(start, start.initial, ConvNetwork);
  const proto::NetConfig& shape = start.config.net();
  const ConvModule module(start.variant->rules(), start.encoder.features(),
                          shape.width(), shape.blocks());
  Random random(start.config.seed());
  proto::Net net;
  net.set_architecture(kConvolutional);
  *net.mutable_tensors() = module.Pack(module.Initial(random));
  ASSIGN_OR_RETURN(const NetPtr first,
                   Net::Parse(WriteNet(*start.variant, start.encoder, net, 0),
                              start.variant));
  return BeginFrom(start, first, ConvNetwork);
}

absl::StatusOr<std::unique_ptr<Trainee>> CreateModule(
    const Trainee::Start& start) {
  if (start.initial != nullptr)
    return BeginFrom(start, start.initial, ModuleNetwork);
  ASSIGN_OR_RETURN(const NetPtr first,
                   NetOfModule(start.variant, start.encoder, start.module));
  return BeginFrom(start, first, ModuleNetwork);
}

const Trainees::Registration kConv(std::string(kConvolutional), CreateConv);
const Trainees::Registration kOwnModule(std::string(kModule), CreateModule);

}  // namespace
}  // namespace wildzero
