#include "trainer/learner/sparse/sparse_model.h"

#include <algorithm>
#include <array>

#include "engine/nn/conv/device.h"

namespace wildzero {
namespace {

constexpr size_t kStates = FeatureSet::kThreatStates;
constexpr size_t kFloatsPerCacheLine = 16;

// Multiples of the learning rate.
constexpr float kInputRate = 0.5F;
constexpr float kSquareFactorRate = 0.5F;
constexpr float kThreatFactorRate = 0.25F;
constexpr float kValueLayerRate = 0.5F;
constexpr float kMoveFeatureRate = 3;

std::vector<float> Zeros(size_t count) { return std::vector<float>(count); }

SparseLane::Totals TotalsOf(std::span<const Samples> parts) {
  SparseLane::Totals totals;
  for (const Samples& part : parts) {
    totals.samples += std::ssize(part);
    totals.decisions += part.decisions();
  }
  return totals;
}

}  // namespace

SparseModel::SparseModel(const FeatureSet& features,
                         const FloatWeights& weights, int threads)
    : features_(features),
      pieces_(features.piece_rows()),
      width_(weights.width),
      net_{{weights.inputs, width_},
           {weights.bias, width_},
           {{weights.value, 0},
            {weights.value_bias, 0},
            {weights.outcome, 0},
            {weights.outcome_bias, 0}},
           {weights.policy, width_},
           // The features of one piece taking one kind are stepped
           // together.
           {weights.move_features, FeatureSet::kMoveFlags}},
      factors_{
          Parameter(Zeros(pieces_.count / kStates * width_), width_),
          Parameter(Zeros(pieces_.count / features.squares * width_), width_)},
      pool_(threads) {
  for (int i = 0; i < threads; ++i) lanes_.emplace_back(net_);
}

std::vector<std::pair<std::string, Parameter*>> SparseModel::Parameters() {
  return {{"inputs", &net_.inputs},
          {"bias", &net_.bias},
          {"value", &net_.head.value},
          {"value_bias", &net_.head.value_bias},
          {"outcome", &net_.head.outcome},
          {"outcome_bias", &net_.head.outcome_bias},
          {"policy", &net_.policy},
          {"facts", &net_.move_features},
          {"square_factors", &factors_.front()},
          {"threat_factors", &factors_.back()}};
}

FloatWeights SparseModel::Export(AlignedFloats Parameter::* part) const {
  const auto copy = [&](const Parameter& parameter) {
    const float* first = (parameter.*part).data();
    return std::vector<float>(first, first + parameter.size);
  };
  const ValueHead& head = net_.head;
  return {static_cast<int>(width_), copy(net_.inputs),
          copy(net_.bias),          copy(head.value),
          copy(head.value_bias),    copy(head.outcome),
          copy(head.outcome_bias),  copy(net_.policy),
          copy(net_.move_features)};
}

Columns SparseModel::ColumnsOf(int member) const {
  const auto edge = [&](size_t index) {
    return width_ / kFloatsPerCacheLine * index / pool_.size() *
           kFloatsPerCacheLine;
  };
  return {edge(member), edge(member + 1)};
}

Losses SparseModel::Measure(const Samples& batch) {
  return lanes_[0].Run(batch, TotalsOf({&batch, 1}), false, {});
}

Losses SparseModel::Backward(std::span<const Samples> parts,
                             LossWeights weights) {
  const SparseLane::Totals totals = TotalsOf(parts);
  std::vector<Losses> shares(parts.size());
  pool_.Run([&](int i) {
    shares[i] = lanes_[i].Run(parts[i], totals, true, weights);
  });
  Losses losses;
  for (size_t i = 0; i < parts.size(); ++i) {
    lanes_[i].AddSmallGradients(net_);
    losses = {losses.value + shares[i].value, losses.policy + shares[i].policy};
  }
  pool_.Run([&](int member) {
    // Each begins with its own lane, which is still in its cache.
    for (size_t i = 0; i < lanes_.size(); ++i)
      lanes_[(member + i) % lanes_.size()].AddRowGradients(net_,
                                                           ColumnsOf(member));
  });
  return losses;
}

std::array<FeatureIndex, 2> SparseModel::FactorsOf(size_t piece_row) const {
  const size_t piece = piece_row / (features_.squares * kStates);
  return {static_cast<FeatureIndex>(piece_row / kStates),
          static_cast<FeatureIndex>(piece * kStates + piece_row % kStates)};
}

void SparseModel::UpdatePieceRows(const std::array<OptimizerStep, 2>& steps,
                                  Columns columns) {
  const auto add = [&](AlignedFloats& table, size_t row, const float* addend) {
    const ScaledRow target{static_cast<FeatureIndex>(row), 1};
    kernels_.scatter(table.data(), width_, columns, {&target, 1}, addend);
  };
  const size_t first = pieces_.first;
  const size_t count = pieces_.count;
  for (size_t row = 0; row < count; ++row) {
    if (net_.inputs.touched[first + row] == 0) continue;
    const std::array<FeatureIndex, 2> rows = FactorsOf(row);
    for (size_t f = 0; f < factors_.size(); ++f)
      add(factors_[f].gradient, rows[f],
          &net_.inputs.gradient[(first + row) * width_]);
  }
  // A factor keeps none of its values, so they end as its step.
  for (size_t f = 0; f < factors_.size(); ++f)
    factors_[f].Step(kernels_, {steps[f].rate, 0, steps[f].optimizer}, columns);
  for (size_t row = 0; row < count; ++row) {
    const std::array<FeatureIndex, 2> rows = FactorsOf(row);
    for (size_t f = 0; f < factors_.size(); ++f) {
      if (factors_[f].touched[rows[f]] != 0)
        add(net_.inputs.values, first + row,
            &factors_[f].values[rows[f] * width_]);
    }
  }
}

void SparseModel::Update(const Trainee::StepSettings& settings) {
  const float weight_decay = settings.weight_decay;
  const float correction = settings.optimizer.Correction(settings.step);
  const auto at = [&](float multiple, float decay) {
    const float rate = settings.rate * multiple;
    return OptimizerStep{rate * correction, 1 - rate * decay,
                         settings.optimizer};
  };
  for (int row = 0; row < pieces_.count; ++row) {
    if (net_.inputs.touched[pieces_.first + row] == 0) continue;
    for (size_t f = 0; f < factors_.size(); ++f)
      factors_[f].touched[FactorsOf(row)[f]] = 1;
  }
  pool_.Run([&](int member) {
    PrepareThreadForTorch();
    const Columns columns = ColumnsOf(member);
    UpdatePieceRows({at(kSquareFactorRate, 0), at(kThreatFactorRate, 0)},
                    columns);
    net_.inputs.Step(kernels_, at(kInputRate, weight_decay), columns);
    net_.bias.Step(kernels_, at(1, 0), columns);
    net_.policy.Step(kernels_, at(1, weight_decay), columns);
  });
  net_.head.value.Step(kernels_, at(kValueLayerRate, weight_decay));
  net_.head.value_bias.Step(kernels_, at(1, 0));
  net_.head.outcome.Step(kernels_, at(1, weight_decay));
  net_.head.outcome_bias.Step(kernels_, at(1, 0));
  net_.move_features.Step(kernels_, at(kMoveFeatureRate, 0));
  for (const auto& [name, parameter] : Parameters())
    std::ranges::fill(parameter->touched, 0);
}

}  // namespace wildzero
