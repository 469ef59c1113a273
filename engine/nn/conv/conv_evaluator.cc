// Serves a convolutional net to searches, on the current device. Their
// questions are answered in batches.
#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/nn/conv/batcher.h"
#include "engine/nn/conv/conv_module.h"
#include "engine/nn/conv/device.h"
#include "engine/nn/net.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// A node's policy is asked for on its second visit, soon after its value.
constexpr size_t kRemembered = 128;
// LibTorch prepares its kernels anew for each size of batch.
constexpr size_t kBatchStep = 4;
constexpr int kChannelStep = 16;

class ConvModel final : public Model,
                        public std::enable_shared_from_this<ConvModel> {
 public:
  ConvModel(Encoder encoder, ConvModule module, const Tensors& weights)
      : encoder_(std::move(encoder)),
        module_(std::move(module)),
        weights_(ConvModule::ForComputing(weights)),
        move_features_(
            weights.back().const_data_ptr<float>(),
            weights.back().const_data_ptr<float>() + weights.back().numel()),
        batcher_([this](auto questions) { Answer(questions); },
                 CurrentDevice().lanes) {}

  std::unique_ptr<Evaluator> NewEvaluator() const override;

  Batcher& batcher() const { return batcher_; }
  float Logit(const Batcher::Answer& answer, MoveFeatures move) const {
    return answer.cells[module_.CellOf(move.from)] +
           answer.cells[module_.CellOf(move.to)] + move_features_[move.feature];
  }

 private:
  void Answer(std::span<const Batcher::Question> questions) const {
    PrepareThreadForTorch();
    const c10::InferenceMode inference;
    std::vector<std::span<const FeatureIndex>> positions;
    for (const Batcher::Question& question : questions)
      positions.push_back(question.inputs);
    if (positions.size() > kBatchStep)
      positions.resize((positions.size() + kBatchStep - 1) / kBatchStep *
                       kBatchStep);
    const ConvModule::Output output = module_.Forward(weights_, positions);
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
  const ConvModule module_;
  const Tensors weights_;
  const std::vector<float> move_features_;
  mutable Batcher batcher_;
};

class ConvEvaluator final : public Evaluator {
 public:
  ConvEvaluator(Encoder encoder, std::shared_ptr<const ConvModel> model)
      : Evaluator(std::move(encoder)), model_(std::move(model)) {
    model_->batcher().AddAskers(1);
  }
  ConvEvaluator(const ConvEvaluator&) = delete;
  ConvEvaluator& operator=(const ConvEvaluator&) = delete;
  ~ConvEvaluator() override { model_->batcher().AddAskers(-1); }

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

  const std::shared_ptr<const ConvModel> model_;

  std::vector<FeatureIndex> rows_;
  std::array<Memo, kRemembered> memos_;
};

std::unique_ptr<Evaluator> ConvModel::NewEvaluator() const {
  return std::make_unique<ConvEvaluator>(encoder_, shared_from_this());
}

ConvModule ModuleOf(const Net& net) {
  return {net.variant()->rules(), net.encoder().features(), net.width(),
          net.blocks()};
}

absl::StatusOr<std::shared_ptr<const Model>> Load(const Net& net) {
  if (net.blocks() == 0) return WeightsDoNotFit();
  PrepareThreadForTorch();
  ConvModule module = ModuleOf(net);
  ASSIGN_OR_RETURN(const Tensors weights,
                   module.Unpack(net.stored().tensors()));
  return std::make_shared<ConvModel>(net.encoder(), std::move(module), weights);
}

std::vector<NamedTensor> NamedTensors(const Net& net) {
  const Tensors weights = ModuleOf(net).Unpack(net.stored().tensors()).value();
  std::vector<NamedTensor> tensors;
  for (const at::Tensor& weight : weights) {
    const float* first = weight.const_data_ptr<float>();
    tensors.push_back({absl::StrFormat("conv.%03d", tensors.size()),
                       weight.sizes().vec(),
                       {first, first + weight.numel()}});
  }
  return tensors;
}

const Architectures::Registration kRegistration(std::string(kConvolutional),
                                                {.load = Load,
                                                 .tensors = NamedTensors,
                                                 .width_step = kChannelStep,
                                                 .has_blocks = true,
                                                 .batched = true});

}  // namespace
}  // namespace wildzero
