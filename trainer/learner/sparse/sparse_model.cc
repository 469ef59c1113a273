#include "trainer/learner/sparse/sparse_model.h"

#include <algorithm>

#include "engine/nn/conv/device.h"

namespace wildzero {
namespace {

constexpr size_t kFloatsPerCacheLine = 16;

OptimizerStep StepAt(const Trainee::StepSettings& settings, Rate multiple) {
  return {settings.rate * multiple.At(settings.step) *
              settings.optimizer.Correction(settings.step),
          1, settings.optimizer};
}

// `multiple` scales the decay, as it does a rate.
OptimizerStep Decaying(OptimizerStep step,
                       const Trainee::StepSettings& settings, Rate multiple) {
  step.keep =
      1 - settings.rate * multiple.At(settings.step) * settings.weight_decay;
  return step;
}

OptimizerStep DecayingStepAt(const Trainee::StepSettings& settings,
                             Rate multiple) {
  return Decaying(StepAt(settings, multiple), settings, multiple);
}

SparseLane::Totals TotalsOf(std::span<const Samples> parts) {
  SparseLane::Totals totals;
  for (const Samples& part : parts) {
    totals.samples += std::ssize(part);
    totals.decisions += part.decisions();
  }
  return totals;
}

}  // namespace

SparseModel::SparseModel(const Rules& rules, const FeatureSet& features,
                         const FloatWeights& weights, int threads)
    : pieces_(features.piece_rows()),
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
      input_factors_(InputFactors(features, rules.LargestBoard(), width_)),
      policy_factors_(PolicyFactors(features, width_)),
      pool_(threads) {
  for (int i = 0; i < threads; ++i) lanes_.emplace_back(net_);
}

std::vector<std::pair<std::string, Parameter*>> SparseModel::Parameters() {
  std::vector<std::pair<std::string, Parameter*>> parameters = {
      {"inputs", &net_.inputs},
      {"bias", &net_.bias},
      {"value", &net_.head.value},
      {"value_bias", &net_.head.value_bias},
      {"outcome", &net_.head.outcome},
      {"outcome_bias", &net_.head.outcome_bias},
      {"policy", &net_.policy},
      {"facts", &net_.move_features}};
  for (std::vector<Factor>* factors : {&input_factors_, &policy_factors_}) {
    for (Factor& factor : *factors)
      parameters.emplace_back(factor.name(), &factor.parameter());
  }
  return parameters;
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

void SparseModel::UpdateWideTables(const Trainee::StepSettings& settings,
                                   Columns columns) {
  for (Factor& factor : input_factors_)
    factor.Step(kernels_, StepAt(settings, factor.rate()), columns,
                net_.inputs);
  for (Factor& factor : policy_factors_)
    factor.Step(kernels_, StepAt(settings, factor.rate()), columns,
                net_.policy);
  const OptimizerStep others = DecayingStepAt(settings, rates::kOtherInputs);
  // These hold their factors' steps too, so they decay as fast as the others.
  const OptimizerStep pieces = Decaying(StepAt(settings, rates::kPieceInputs),
                                        settings, rates::kOtherInputs);
  const size_t end = pieces_.first + pieces_.count;
  net_.inputs.Step(kernels_, others, columns, 0, pieces_.first);
  net_.inputs.Step(kernels_, pieces, columns, pieces_.first, end);
  net_.inputs.Step(kernels_, others, columns, end, net_.inputs.rows());
  net_.bias.Step(kernels_, StepAt(settings, rates::kBiases), columns);
  net_.policy.Step(kernels_, DecayingStepAt(settings, rates::kPolicy), columns);
}

void SparseModel::Update(const Trainee::StepSettings& settings) {
  for (Factor& factor : input_factors_) factor.Touch(net_.inputs);
  for (Factor& factor : policy_factors_) factor.Touch(net_.policy);
  pool_.Run([&](int member) {
    PrepareThreadForTorch();
    UpdateWideTables(settings, ColumnsOf(member));
  });
  ValueHead& head = net_.head;
  head.value.Step(kernels_, DecayingStepAt(settings, rates::kValueLayer));
  head.value_bias.Step(kernels_, StepAt(settings, rates::kBiases));
  head.outcome.Step(kernels_, DecayingStepAt(settings, rates::kOutcomeLayer));
  head.outcome_bias.Step(kernels_, StepAt(settings, rates::kBiases));
  net_.move_features.Step(kernels_, StepAt(settings, rates::kMoveFeatures));
  for (const auto& [name, parameter] : Parameters())
    std::ranges::fill(parameter->touched, 0);
}

}  // namespace wildzero
