#include "selfplay/model/conv_evaluator.h"

#include <c10/core/InferenceMode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "engine/util/status.h"
#include "selfplay/model/batcher.h"
#include "selfplay/model/conv_module.h"
#include "selfplay/model/device.h"

namespace wildzero {
namespace {

// A node's policy is asked for on its second visit, soon after its value.
constexpr size_t kRemembered = 128;
// LibTorch prepares its kernels anew for each size of batch.
constexpr size_t kBatchStep = 4;

class ConvModel final : public Model,
                        public std::enable_shared_from_this<ConvModel> {
 public:
  ConvModel(ConvModule module, const Tensors& weights)
      : module_(std::move(module)),
        weights_(ConvModule::ForComputing(weights)),
        facts_(weights.back().const_data_ptr<float>(),
               weights.back().const_data_ptr<float>() + weights.back().numel()),
        batcher_([this](auto questions) { Answer(questions); },
                 CurrentDevice().lanes) {}

  std::unique_ptr<Evaluator> NewEvaluator() const override;

  Batcher& batcher() const { return batcher_; }
  float Logit(const Batcher::Answer& answer, MoveRows move) const {
    return answer.cells[module_.CellOf(move.from)] +
           answer.cells[module_.CellOf(move.to)] + facts_[move.fact];
  }

 private:
  void Answer(std::span<const Batcher::Question> questions) const {
    PrepareThreadForTorch();
    const c10::InferenceMode inference;
    std::vector<std::span<const Row>> positions;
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

  const ConvModule module_;
  const Tensors weights_;
  const std::vector<float> facts_;
  mutable Batcher batcher_;
};

class ConvEvaluator final : public Evaluator {
 public:
  ConvEvaluator(std::shared_ptr<const ConvModel> model, int slots)
      : model_(std::move(model)), slots_(slots) {
    model_->batcher().AddAskers(1);
  }
  ConvEvaluator(const ConvEvaluator&) = delete;
  ConvEvaluator& operator=(const ConvEvaluator&) = delete;
  ~ConvEvaluator() override { model_->batcher().AddAskers(-1); }

  Wdl Value(const Inputs& inputs) override { return AnswerFor(inputs).wdl; }

  void Policy(const Inputs& inputs, std::span<const MoveRows> moves,
              float temperature, float* probabilities) override {
    if (moves.empty()) return;
    const Batcher::Answer& answer = AnswerFor(inputs);
    const std::span<float> shares(probabilities, moves.size());
    std::ranges::transform(moves, shares.begin(), [&](MoveRows move) {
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
    std::vector<Row> inputs;
    Batcher::Answer answer;
  };

  const Batcher::Answer& AnswerFor(const Inputs& inputs) {
    rows_.clear();
    uint64_t hash = 0;
    for (const Row row : std::span(inputs.slots).first(slots_)) {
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
  const int slots_;
  std::vector<Row> rows_;
  std::array<Memo, kRemembered> memos_;
};

std::unique_ptr<Evaluator> ConvModel::NewEvaluator() const {
  return std::make_unique<ConvEvaluator>(shared_from_this(),
                                         module_.slot_count());
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Model>> LoadConvModel(
    const proto::ConvWeights& stored, const Variant& variant) {
  PrepareThreadForTorch();
  ConvModule module(variant, stored.channels(), stored.blocks());
  ASSIGN_OR_RETURN(const Tensors weights, module.Unpack(stored));
  return std::make_shared<ConvModel>(std::move(module), weights);
}

}  // namespace wildzero
