// The convolutional net as an architecture.
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/nn/conv/conv_module.h"
#include "engine/nn/conv/device.h"
#include "engine/nn/conv/network.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr int kChannelStep = 16;
constexpr float kMoveFeatureRate = 3;

class Conv final : public Network {
 public:
  Conv(ConvModule module, Tensors weights, Use use)
      : module_(std::move(module)), weights_(std::move(weights)) {
    if (use == Use::kPlay) {
      fixed_ = ConvModule::ForComputing(weights_);
      return;
    }
    for (at::Tensor& tensor : weights_)
      tensor = tensor.to(at::Device(CurrentDevice().name)).requires_grad_();
  }

  Output Forward(Positions positions) override {
    const ConvModule::Output output = module_.Forward(
        fixed_.empty() ? ConvModule::ForComputing(weights_) : fixed_,
        positions);
    return {output.outcomes, output.cells, weights_.back()};
  }

  int64_t CellOf(PolicySlot slot) const override {
    return module_.CellOf(slot);
  }

  std::vector<Weight> Weights() const override {
    std::vector<Weight> weights;
    for (const at::Tensor& tensor : weights_)
      weights.push_back({absl::StrFormat("conv.%03d", weights.size()), tensor});
    weights.back().rate = kMoveFeatureRate;
    return weights;
  }

 private:
  const ConvModule module_;
  Tensors weights_;
  Tensors fixed_;  // In play, the weights made ready once.
};

absl::StatusOr<std::shared_ptr<const Model>> Load(const Net& net) {
  ASSIGN_OR_RETURN(std::unique_ptr<Network> network,
                   ConvNetwork(net, Network::Use::kPlay));
  return BatchedModel(net.encoder(), std::move(network));
}

std::vector<NamedTensor> TensorsOf(const Net& net) {
  return NamedTensors(*ConvNetwork(net, Network::Use::kPlay).value());
}

const Architectures::Registration kRegistration(std::string(kConvolutional),
                                                {.load = Load,
                                                 .tensors = TensorsOf,
                                                 .width_step = kChannelStep,
                                                 .has_blocks = true,
                                                 .batched = true});

}  // namespace

absl::StatusOr<std::unique_ptr<Network>> ConvNetwork(const Net& net,
                                                     Network::Use use) {
  if (net.blocks() == 0) return WeightsDoNotFit();
  PrepareThreadForTorch();
  ConvModule module(net.variant()->rules(), net.encoder().features(),
                    net.width(), net.blocks());
  ASSIGN_OR_RETURN(Tensors weights, module.Unpack(net.stored().tensors()));
  return std::make_unique<Conv>(std::move(module), std::move(weights), use);
}

}  // namespace wildzero
