// The sparse net, an NNUE: one wide hidden layer in integers, which is updated
// by the differences between positions.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#include "engine/nn/sparse/float_weights.h"
#include "engine/nn/sparse/kernels.h"
#include "engine/util/cpu_dispatch.h"
#include "hwy/aligned_allocator.h"

namespace wildzero {
namespace {

// The weights of one outcome, less those of a draw.
struct Contrast {
  std::array<float, kValueUnits> weights{};
  float bias = 0;
};

struct SparseTables {
  size_t width = 0;

  hwy::AlignedFreeUniquePtr<int16_t[]> inputs;
  hwy::AlignedFreeUniquePtr<int16_t[]> bias;
  hwy::AlignedFreeUniquePtr<int16_t[]> value;  // In pairs, as the kernel wants.
  hwy::AlignedFreeUniquePtr<int8_t[]> policy;
  float value_unit = 0;  // Of a product with the hidden layer.
  float policy_unit = 0;
  std::array<float, kValueUnits> value_bias{};
  Contrast win;
  Contrast loss;
  std::vector<float> move_features;
};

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

Contrast ContrastWithDraw(const proto::SparseWeights& weights, int outcome) {
  constexpr int kDraw = 1;
  Contrast contrast;
  for (int i = 0; i < kValueUnits; ++i) {
    contrast.weights[i] = weights.outcome(outcome * kValueUnits + i) -
                          weights.outcome(kDraw * kValueUnits + i);
  }
  contrast.bias = weights.outcome_bias(outcome) - weights.outcome_bias(kDraw);
  return contrast;
}

float OddsOverDraw(const std::array<float, kValueUnits>& units,
                   const Contrast& contrast) {
  constexpr float kLargestLogit = 60;
  // Four sums, which the compiler keeps in one vector.
  std::array<float, 4> sums{};
  for (size_t i = 0; i < units.size(); ++i)
    sums[i % 4] += units[i] * contrast.weights[i];
  const float logit = (sums[0] + sums[1]) + (sums[2] + sums[3]) + contrast.bias;
  return std::exp(std::clamp(logit, -kLargestLogit, kLargestLogit));
}

Wdl OutcomeLayer(const SparseTables& t,
                 const std::array<int32_t, kValueUnits>& sums) {
  std::array<float, kValueUnits> units;
  for (int i = 0; i < kValueUnits; ++i) {
    const float sum =
        static_cast<float>(sums[i]) * t.value_unit + t.value_bias[i];
    units[i] = std::max(sum, sum * kLeakySlope);
  }
  const float win = OddsOverDraw(units, t.win);
  const float loss = OddsOverDraw(units, t.loss);
  const float draw = 1 / (win + 1 + loss);
  return {win * draw, draw, loss * draw};
}

class SparseEvaluator final : public Evaluator {
 public:
  SparseEvaluator(Encoder encoder, std::shared_ptr<const SparseTables> tables)
      : Evaluator(std::move(encoder)), tables_(std::move(tables)) {
    for (Accumulator& accumulator : accumulators_) {
      std::copy_n(tables_->bias.get(), tables_->width,
                  accumulator.sums.begin());
    }
  }

  Wdl Value(const Inputs& inputs) override {
    const SparseTables& t = *tables_;
    std::array<int32_t, kValueUnits> sums;
    kernels_.value_layer(t.value.get(), t.width, Hidden(inputs), sums.data());
    return WithBestInstructions([&] { return OutcomeLayer(t, sums); });
  }

  void Policy(const Inputs& inputs, std::span<const MoveFeatures> moves,
              float temperature, float* probabilities) override {
    if (moves.empty()) return;
    const SparseTables& t = *tables_;
    if (logits_.size() < moves.size() + kSoftmaxPadding) {
      logits_.resize(2 * moves.size() + kSoftmaxPadding);
    }
    kernels_.policy_dots(t.policy.get(), t.width, Hidden(inputs), moves,
                         logits_.data());
    const float sharpness = 1 / temperature;
    const float unit = t.policy_unit;
    for (size_t i = 0; i < moves.size(); ++i) {
      logits_[i] =
          (logits_[i] * unit + t.move_features[moves[i].feature]) * sharpness;
    }
    kernels_.softmax(logits_.data(), moves.size());
    std::copy_n(logits_.begin(), moves.size(), probabilities);
  }

 private:
  // The last position seen from one view. The next is usually much like it.
  struct Accumulator {
    alignas(64) std::array<FeatureIndex, Inputs::kMaxSlots> slots{};
    alignas(64) std::array<int16_t, kMaxWidth> sums{};
  };

  const int16_t* Hidden(const Inputs& inputs) {
    Accumulator& last =
        accumulators_[inputs.board * Inputs::kViews + inputs.view];
    kernels_.accumulate(tables_->inputs.get(), tables_->width,
                        inputs.slots.data(), inputs.size, last.slots.data(),
                        last.sums.data());
    return last.sums.data();
  }

  std::shared_ptr<const SparseTables> tables_;
  Kernels kernels_ = BestKernels();
  std::array<Accumulator, size_t{Inputs::kBoards} * Inputs::kViews>
      accumulators_;
  std::vector<float> logits_ = std::vector<float>(1024);
};

std::shared_ptr<const SparseTables> MakeTables(
    const proto::SparseWeights& weights) {
  const auto tables = std::make_shared<SparseTables>();
  tables->width = weights.width();

  tables->inputs = Aligned<int16_t>(weights.inputs());
  std::fill_n(tables->inputs.get(), tables->width, 0);  // The empty row.
  tables->bias = Aligned<int16_t>(weights.bias());
  tables->value = InPairs(weights.value(), tables->width);
  tables->policy = Aligned<int8_t>(weights.policy());
  tables->value_unit = weights.value_unit() / kHiddenOne;
  tables->policy_unit = weights.policy_unit() / 127;
  std::ranges::copy(weights.value_bias(), tables->value_bias.begin());
  tables->win = ContrastWithDraw(weights, 0);
  tables->loss = ContrastWithDraw(weights, 2);
  tables->move_features.assign(weights.move_features().begin(),
                               weights.move_features().end());
  return tables;
}

class SparseNet final : public Model {
 public:
  explicit SparseNet(const Net& net)
      : encoder_(net.encoder()), tables_(MakeTables(net.stored().sparse())) {}

  std::unique_ptr<Evaluator> NewEvaluator() const override {
    return std::make_unique<SparseEvaluator>(encoder_, tables_);
  }

 private:
  const Encoder encoder_;
  const std::shared_ptr<const SparseTables> tables_;
};

bool IsSane(float number) { return std::abs(number) <= kLargestWeight; }

bool Holds(const google::protobuf::RepeatedField<float>& numbers, int count) {
  return numbers.size() == count && std::ranges::all_of(numbers, IsSane);
}

bool Fits(const proto::SparseWeights& weights, const FeatureSet& features) {
  if (weights.width() == 0 || weights.width() % kWidthStep != 0) return false;
  const size_t width = weights.width();
  return weights.inputs().size() == features.inputs.size() * width * 2 &&
         weights.bias().size() == width * 2 &&
         weights.value().size() == kValueUnits * width * 2 &&
         weights.policy().size() == features.policy.size() * width &&
         IsSane(weights.value_unit()) && IsSane(weights.policy_unit()) &&
         Holds(weights.value_bias(), kValueUnits) &&
         Holds(weights.outcome(), kOutcomes * kValueUnits) &&
         Holds(weights.outcome_bias(), kOutcomes) &&
         Holds(weights.move_features(), features.move_features.size());
}

absl::StatusOr<std::shared_ptr<const Model>> Load(const Net& net) {
  if (!Fits(net.stored().sparse(), net.encoder().features()))
    return WeightsDoNotFit();
  return std::make_shared<SparseNet>(net);
}

// With 0 `columns` it has one dimension.
NamedTensor Table(std::string name, std::vector<float> numbers,
                  int64_t columns = 0) {
  const int64_t count = std::ssize(numbers);
  return {
      std::move(name),
      columns == 0 ? std::vector{count} : std::vector{count / columns, columns},
      std::move(numbers)};
}

std::vector<NamedTensor> NamedTensors(const Net& net) {
  FloatWeights weights = FloatWeights::Dequantise(net.stored().sparse());
  std::fill_n(weights.inputs.begin(), weights.width, 0);  // The empty row.
  return {Table("inputs", weights.inputs, weights.width),
          Table("bias", weights.bias),
          Table("value", weights.value, weights.width),
          Table("value_bias", weights.value_bias),
          Table("outcome", weights.outcome, kValueUnits),
          Table("outcome_bias", weights.outcome_bias),
          Table("policy", weights.policy, weights.width),
          Table("facts", weights.move_features)};
}

const Architectures::Registration kRegistration(std::string(kSparse),
                                                {.load = Load,
                                                 .tensors = NamedTensors,
                                                 .width_step = kWidthStep,
                                                 .can_widen = true});

}  // namespace
}  // namespace wildzero
