#include "engine/net/sparse_evaluator.h"

#include <array>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#include "engine/net/float_weights.h"
#include "engine/net/kernels.h"
#include "hwy/aligned_allocator.h"

namespace wildzero {

struct SparseTables {
  size_t width = 0;
  size_t slots = 0;
  hwy::AlignedFreeUniquePtr<int16_t[]> inputs;
  hwy::AlignedFreeUniquePtr<int16_t[]> bias;
  hwy::AlignedFreeUniquePtr<int16_t[]> value;  // In pairs, as the kernel wants.
  hwy::AlignedFreeUniquePtr<int8_t[]> policy;
  float value_unit = 0;  // Of a product with the hidden layer.
  float policy_unit = 0;
  std::array<float, kValueUnits> value_bias{};
  // By value unit, padded to one vector.
  std::array<std::array<float, 4>, kValueUnits> outcome{};
  std::array<float, 4> outcome_bias{};
  std::vector<float> facts;
};

namespace {

template <typename Integer>
hwy::AlignedFreeUniquePtr<Integer[]> Aligned(const std::string& bytes) {
  auto integers = hwy::AllocateAligned<Integer>(bytes.size() / sizeof(Integer));
  std::memcpy(integers.get(), bytes.data(), bytes.size());
  return integers;
}

hwy::AlignedFreeUniquePtr<int16_t[]> InPairs(const std::string& bytes,
                                             size_t width) {
  const auto by_unit = Aligned<int16_t>(bytes);
  auto pairs = hwy::AllocateAligned<int16_t>(kValueUnits * width);
  for (size_t unit = 0; unit < kValueUnits; ++unit) {
    for (size_t i = 0; i < width; ++i) {
      pairs[(i / 2 * kValueUnits + unit) * 2 + i % 2] =
          by_unit[unit * width + i];
    }
  }
  return pairs;
}

class SparseEvaluator final : public Evaluator {
 public:
  explicit SparseEvaluator(std::shared_ptr<const SparseTables> tables)
      : tables_(std::move(tables)) {
    for (Accumulator& accumulator : accumulators_) {
      std::copy_n(tables_->bias.get(), tables_->width,
                  accumulator.sums.begin());
    }
  }

  Wdl Value(const Inputs& inputs) override {
    const SparseTables& t = *tables_;
    std::array<int32_t, kValueUnits> sums;
    kernels_.value_layer(t.value.get(), t.width, Hidden(inputs), sums.data());
    std::array<float, 4> logits = t.outcome_bias;
    for (int unit = 0; unit < kValueUnits; ++unit) {
      const float sum =
          static_cast<float>(sums[unit]) * t.value_unit + t.value_bias[unit];
      const float active = std::max(sum, sum * kLeakySlope);
      for (size_t i = 0; i < logits.size(); ++i)
        logits[i] += active * t.outcome[unit][i];
    }
    kernels_.softmax(logits.data(), kOutcomes);
    return {logits[0], logits[1], logits[2]};
  }

  void Policy(const Inputs& inputs, std::span<const MoveRows> moves,
              float temperature, float* probabilities) override {
    if (moves.empty()) return;
    const SparseTables& t = *tables_;
    kernels_.policy_dots(t.policy.get(), t.width, Hidden(inputs), moves,
                         probabilities);
    const float sharpness = 1 / temperature;
    for (size_t i = 0; i < moves.size(); ++i) {
      probabilities[i] =
          (probabilities[i] * t.policy_unit + t.facts[moves[i].fact]) *
          sharpness;
    }
    kernels_.softmax(probabilities, moves.size());
  }

 private:
  // The last position seen from one view. The next is usually much like it.
  struct Accumulator {
    alignas(64) std::array<Row, Inputs::kMaxSlots> slots{};
    alignas(64) std::array<int16_t, kMaxWidth> sums{};
  };

  const int16_t* Hidden(const Inputs& inputs) {
    Accumulator& last = accumulators_[inputs.view];
    kernels_.accumulate(tables_->inputs.get(), tables_->width,
                        inputs.slots.data(), tables_->slots, last.slots.data(),
                        last.sums.data());
    return last.sums.data();
  }

  std::shared_ptr<const SparseTables> tables_;
  Kernels kernels_ = BestKernels();
  std::array<Accumulator, Inputs::kViews> accumulators_;
};

}  // namespace

std::shared_ptr<const SparseTables> MakeSparseTables(
    const proto::SparseWeights& weights, const FeatureSet& features) {
  const auto tables = std::make_shared<SparseTables>();
  tables->width = weights.width();
  tables->slots = features.slot_count;
  tables->inputs = Aligned<int16_t>(weights.inputs());
  tables->bias = Aligned<int16_t>(weights.bias());
  tables->value = InPairs(weights.value(), tables->width);
  tables->policy = Aligned<int8_t>(weights.policy());
  tables->value_unit = weights.value_unit() / kHiddenOne;
  tables->policy_unit = weights.policy_unit() / 127;
  std::ranges::copy(weights.value_bias(), tables->value_bias.begin());
  std::ranges::copy(weights.outcome_bias(), tables->outcome_bias.begin());
  for (int i = 0; i < weights.outcome_size(); ++i) {
    tables->outcome[i % kValueUnits][i / kValueUnits] = weights.outcome(i);
  }
  tables->facts.assign(weights.facts().begin(), weights.facts().end());
  return tables;
}

std::unique_ptr<Evaluator> NewSparseEvaluator(
    std::shared_ptr<const SparseTables> tables) {
  return std::make_unique<SparseEvaluator>(std::move(tables));
}

}  // namespace wildzero
