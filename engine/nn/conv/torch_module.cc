#include "engine/nn/conv/torch_module.h"

#include <ATen/core/grad_mode.h>
#include <torch/csrc/jit/python/update_graph_executor_opt.h>
#include <torch/csrc/jit/serialization/import.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>
#include <sstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "engine/nn/conv/conv_module.h"
#include "engine/nn/conv/device.h"
#include "engine/nn/conv/network.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// Without LibTorch's own stack, but with the module's.
std::string MessageOf(const std::exception& error) {
  const auto* own = dynamic_cast<const c10::Error*>(&error);
  return std::string(absl::StripAsciiWhitespace(
      own == nullptr ? error.what() : own->what_without_backtrace()));
}

// A row for each position, padded with the empty input.
at::Tensor Padded(Network::Positions positions) {
  size_t width = 1;
  for (const auto& rows : positions) width = std::max(width, rows.size());
  std::vector<int64_t> table(positions.size() * width);
  for (size_t i = 0; i < positions.size(); ++i)
    std::ranges::copy(positions[i], &table[i * width]);
  return OnDevice(table).view({std::ssize(positions), -1});
}

class TorchModule final : public Network {
 public:
  // It throws, as LibTorch does.
  TorchModule(const std::string& file, const FeatureSet& features, Use use)
      : inputs_(features.inputs.size()),
        slots_(features.policy.size()),
        facts_(features.move_features.size()),
        use_(use) {
    std::istringstream stream(file);
    module_ = torch::jit::load(stream, at::Device(CurrentDevice().name));
    module_.eval();
    for (const auto& [name, tensor] : module_.named_parameters())
      AddWeight(name, tensor);
    // Others are constants, such as masks.
    for (const auto& [name, tensor] : module_.named_buffers()) {
      if (tensor.is_floating_point() && tensor.isfinite().all().item<bool>())
        AddWeight(name, tensor);
    }
    std::ranges::sort(weights_, {}, &Weight::name);
  }

  absl::Status Take(const proto::TensorWeights& stored) {
    if (stored.tensors_size() != std::ssize(weights_)) return WeightsDoNotFit();
    const at::NoGradGuard no_gradient;
    for (int i = 0; i < stored.tensors_size(); ++i) {
      const at::Tensor& tensor = weights_[i].tensor;
      const std::string& bytes = stored.tensors(i);
      if (bytes.size() != tensor.nbytes()) return WeightsDoNotFit();
      std::vector<float> floats(tensor.numel());
      std::ranges::copy(bytes, reinterpret_cast<char*>(floats.data()));
      tensor.copy_(OnDevice(floats).view(tensor.sizes()));
    }
    return absl::OkStatus();
  }

  // Tries it on the first and the last input, and on none. It throws.
  void Probe() {
    const std::vector<FeatureIndex> rows = {
        1, static_cast<FeatureIndex>(inputs_ - 1)};
    const std::vector<std::span<const FeatureIndex>> positions = {rows, {}};
    const Output output = Run(positions);
    if (use_ == Use::kPlay) return;
    output.outcomes.sum().add(output.cells.sum()).backward();
    for (const Weight& weight : weights_) weight.tensor.mutable_grad().reset();
  }

  // A search cannot be told of an error. All that is stored stays sound.
  Output Forward(Positions positions) override try {
    if (use_ == Use::kTraining) {
      module_.train(at::GradMode::is_enabled());
      return Run(positions);
    }
    const Output output = Run(positions);
    const auto tame = [](const at::Tensor& logits) {
      return logits.nan_to_num().clamp(-kLargestWeight, kLargestWeight);
    };
    return {tame(output.outcomes), tame(output.cells),
            tame(output.move_features)};
  } catch (const std::exception& error) {
    std::cerr << "wildzero: the module failed: " + MessageOf(error) + "\n";
    std::_Exit(EXIT_FAILURE);
  }

  int64_t CellOf(PolicySlot slot) const override { return slot; }
  std::vector<Weight> Weights() const override { return weights_; }

 private:
  // Tied weights count once.
  void AddWeight(const std::string& name, const at::Tensor& tensor) {
    TORCH_CHECK(tensor.scalar_type() == at::kFloat, name, " is not float32");
    if (places_.insert(tensor.const_data_ptr()).second)
      weights_.push_back({name, tensor});
  }

  Output Run(Positions positions) {
    // Optimising takes longer than a net stays in use.
    torch::jit::setGraphExecutorOptimize(false);
    const c10::IValue result = module_.forward({Padded(positions)});
    const int64_t count = std::ssize(positions);
    const std::vector<std::vector<int64_t>> shapes = {
        {count, kOutcomes}, {count, slots_}, {facts_}};
    TORCH_CHECK(result.isTuple() && result.toTupleRef().size() == shapes.size(),
                "forward() must return three tensors: outcomes, slots, facts");
    const auto part = [&](size_t i, const char* name) {
      const at::Tensor tensor = result.toTupleRef().elements()[i].toTensor();
      TORCH_CHECK(tensor.sizes() == shapes[i], "for ", count,
                  " positions of this variant, its ", name,
                  " must have the shape ", at::IntArrayRef(shapes[i]), ", not ",
                  tensor.sizes());
      return tensor.to(at::kFloat);
    };
    return {part(0, "outcomes"), part(1, "slots"), part(2, "facts")};
  }

  const int64_t inputs_;
  const int64_t slots_;
  const int64_t facts_;
  const Use use_;
  torch::jit::Module module_;
  std::vector<Weight> weights_;
  std::set<const void*> places_;
};

absl::StatusOr<std::unique_ptr<TorchModule>> Open(const std::string& file,
                                                  const Encoder& encoder,
                                                  Network::Use use) {
  PrepareThreadForTorch();
  const FeatureSet& features = encoder.features();
  std::unique_ptr<TorchModule> module;
  try {
    module = std::make_unique<TorchModule>(file, features, use);
    module->Probe();
    return module;
  } catch (const std::exception& error) {
    if (module == nullptr) {
      return BadInput(
          "the module does not load; write it with "
          "torch.jit.script(module).save(FILE). ",
          MessageOf(error));
    }
    return BadInput("the module fails on this variant's ",
                    features.inputs.size(), " inputs: ", MessageOf(error));
  }
}

absl::StatusOr<std::shared_ptr<const Model>> Load(const Net& net) {
  ASSIGN_OR_RETURN(std::unique_ptr<Network> network,
                   ModuleNetwork(net, Network::Use::kPlay));
  return BatchedModel(net.encoder(), std::move(network));
}

std::vector<NamedTensor> TensorsOf(const Net& net) {
  return NamedTensors(*ModuleNetwork(net, Network::Use::kPlay).value());
}

const Architectures::Registration kRegistration(std::string(kModule),
                                                {.load = Load,
                                                 .tensors = TensorsOf,
                                                 .batched = true});

}  // namespace

absl::StatusOr<std::unique_ptr<Network>> ModuleNetwork(const Net& net,
                                                       Network::Use use) {
  const proto::TensorWeights& stored = net.stored().tensors();
  ASSIGN_OR_RETURN(std::unique_ptr<TorchModule> module,
                   Open(stored.module(), net.encoder(), use));
  RETURN_IF_ERROR(module->Take(stored));
  return module;
}

absl::StatusOr<NetPtr> NetOfModule(const VariantPtr& variant,
                                   const Encoder& encoder, std::string module) {
  ASSIGN_OR_RETURN(const std::unique_ptr<TorchModule> opened,
                   Open(module, encoder, Network::Use::kTraining));
  proto::Net net;
  net.set_architecture(kModule);
  proto::TensorWeights& stored = *net.mutable_tensors();
  stored.set_width(kModuleWidth);
  stored.set_blocks(0);
  stored.set_module(std::move(module));
  for (const Network::Weight& weight : opened->Weights())
    stored.add_tensors(TensorBytes(weight.tensor));
  const std::string file = WriteNet(*variant, encoder, std::move(net), 0);
  if (file.size() > kMaxNetBytes) {
    return BadInput("the module's file may have ", kMaxNetBytes >> 21,
                    " MB at most");
  }
  return Net::Parse(file, variant);
}

}  // namespace wildzero
