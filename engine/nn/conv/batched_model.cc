// Serves a network to searches, on the current device. Their
// questions are answered in batches.
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "engine/nn/conv/batcher.h"
#include "engine/nn/conv/device.h"
#include "engine/nn/conv/network.h"
#include "engine/util/random.h"

namespace wildzero {
namespace {

// A node's policy is asked for on its second visit, soon after its value.
constexpr size_t kRemembered = 128;

// LibTorch prepares its kernels anew for each size of batch. On a GPU that is
// slow, and spare rows cost next to nothing.
size_t PaddedSize(size_t positions) {
  constexpr size_t kCpuStep = 4;
  constexpr size_t kLeastOnGpu = 16;
  if (CurrentDevice().is_gpu())
    return std::bit_ceil(std::max(positions, kLeastOnGpu));
  return positions <= kCpuStep
             ? positions
             : (positions + kCpuStep - 1) / kCpuStep * kCpuStep;
}

std::vector<float> NumbersOf(const at::Tensor& floats) {
  const at::Tensor plain = floats.detach().cpu().contiguous();
  const float* first = plain.const_data_ptr<float>();
  return {first, first + plain.numel()};
}

class NetworkModel final : public Model,
                           public std::enable_shared_from_this<NetworkModel> {
 public:
  NetworkModel(Encoder encoder, std::unique_ptr<Network> network)
      : encoder_(std::move(encoder)),
        network_(std::move(network)),
        move_features_(MoveFeatureLogits()),
        batcher_(
            [this](auto questions) { RunOnDevice([&] { Answer(questions); }); },
            CurrentDevice().lanes) {}

  std::unique_ptr<Evaluator> NewEvaluator() const override;

  Batcher& batcher() const { return batcher_; }
  float Logit(const Batcher::Answer& answer, MoveFeatures move) const {
    return answer.cells[network_->CellOf(move.from)] +
           answer.cells[network_->CellOf(move.to)] +
           move_features_[move.feature];
  }

 private:
  std::vector<float> MoveFeatureLogits() const {
    const c10::InferenceMode inference;
    const std::span<const FeatureIndex> nothing;
    return NumbersOf(network_->Forward({&nothing, 1}).move_features);
  }

  void Answer(std::span<const Batcher::Question> questions) const {
    PrepareThreadForTorch();
    const c10::InferenceMode inference;
    std::vector<std::span<const FeatureIndex>> positions;
    for (const Batcher::Question& question : questions)
      positions.push_back(question.inputs);
    positions.resize(PaddedSize(positions.size()));
    const Network::Output output = network_->Forward(positions);
    const at::Tensor chances = output.outcomes.softmax(1).cpu().contiguous();
    const at::Tensor cells = output.cells.cpu().contiguous();
    const float* chance = chances.const_data_ptr<float>();
    const float* cell = cells.const_data_ptr<float>();
    for (const Batcher::Question& question : questions) {
      question.answer->wdl = {chance[0], chance[1], chance[2]};
      question.answer->cells.assign(cell, cell + cells.size(1));
      chance += kOutcomes;
      cell += cells.size(1);
    }
  }

  const Encoder encoder_;
  const std::unique_ptr<Network> network_;
  const std::vector<float> move_features_;
  mutable Batcher batcher_;
};

class NetworkEvaluator final : public Evaluator {
 public:
  NetworkEvaluator(Encoder encoder, std::shared_ptr<const NetworkModel> model)
      : Evaluator(std::move(encoder)), model_(std::move(model)) {
    model_->batcher().AddAskers(1);
  }
  NetworkEvaluator(const NetworkEvaluator&) = delete;
  NetworkEvaluator& operator=(const NetworkEvaluator&) = delete;
  ~NetworkEvaluator() override { model_->batcher().AddAskers(-1); }

  Wdl Value(const Inputs& inputs) override { return AnswerFor(inputs).wdl; }

  void Policy(const Inputs& inputs, std::span<const MoveFeatures> moves,
              float temperature, float* probabilities) override {
    if (moves.empty()) return;
    const Batcher::Answer& answer = AnswerFor(inputs);
    const std::span<float> shares(probabilities, moves.size());
    std::ranges::transform(moves, shares.begin(), [&](MoveFeatures move) {
      return model_->Logit(answer, move) / temperature;
    });
    const float peak = std::ranges::max(shares);
    float total = 0;
    for (float& share : shares) {
      share = std::exp(share - peak);
      total += share;
    }
    for (float& share : shares) share /= total;
  }

 private:
  struct Memo {
    std::vector<FeatureIndex> inputs;
    Batcher::Answer answer;
  };

  const Batcher::Answer& AnswerFor(const Inputs& inputs) {
    rows_.clear();
    uint64_t hash = 0;
    for (const FeatureIndex row : inputs.used()) {
      if (row == 0) continue;
      rows_.push_back(row);
      hash += Scramble(row);
    }
    Memo& memo = memos_[hash % kRemembered];
    if (memo.inputs != rows_) {
      memo.inputs = rows_;
      model_->batcher().Ask({memo.inputs, &memo.answer});
    }
    return memo.answer;
  }

  const std::shared_ptr<const NetworkModel> model_;

  std::vector<FeatureIndex> rows_;
  std::array<Memo, kRemembered> memos_;
};

std::unique_ptr<Evaluator> NetworkModel::NewEvaluator() const {
  return std::make_unique<NetworkEvaluator>(encoder_, shared_from_this());
}

}  // namespace

std::shared_ptr<const Model> BatchedModel(Encoder encoder,
                                          std::unique_ptr<Network> network) {
  return std::make_shared<NetworkModel>(std::move(encoder), std::move(network));
}

std::vector<NamedTensor> NamedTensors(const Network& network) {
  std::vector<NamedTensor> tensors;
  for (const Network::Weight& weight : network.Weights()) {
    tensors.push_back(
        {weight.name, weight.tensor.sizes().vec(), NumbersOf(weight.tensor)});
  }
  return tensors;
}

}  // namespace wildzero
