#include "trainer/learner/sparse_model.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/net/kernels.h"

namespace wildzero {
namespace {

constexpr size_t kStates = FeatureSet::kThreatStates;

// Multiples of the learning rate.
constexpr float kInputRate = 0.5F;
constexpr float kSquareFactorRate = 0.5F;
constexpr float kThreatFactorRate = 0.25F;
constexpr float kValueLayerRate = 0.5F;
constexpr float kFactRate = 3;
// The facts of one piece taking one kind are stepped together.
constexpr size_t kFactsPerRow = FeatureSet::kMoveFlags;

std::vector<float> Zeros(size_t count) { return std::vector<float>(count); }

// Whether a move has another origin than the move before it. A piece's moves
// come together, and its row is listed once for them all.
bool StartsOrigin(std::span<const TrainingMove> moves, size_t index) {
  return index == 0 || moves[index].rows.from != moves[index - 1].rows.from;
}

}  // namespace

SparseModel::SparseModel(const FeatureSet& features,
                         const FloatWeights& weights)
    : features_(features),
      width_(weights.width),
      inputs_(weights.inputs, width_),
      bias_(weights.bias, width_),
      head_{{weights.value, 0},
            {weights.value_bias, 0},
            {weights.outcome, 0},
            {weights.outcome_bias, 0}},
      policy_(weights.policy, width_),
      facts_(weights.facts, kFactsPerRow),
      square_factors_(Zeros(features.piece_row_count / kStates * width_),
                      width_),
      threat_factors_(
          Zeros(features.piece_row_count / features.squares * width_), width_) {
}

std::vector<std::pair<std::string, Parameter*>> SparseModel::Parameters() {
  return {{"inputs", &inputs_},
          {"bias", &bias_},
          {"value", &head_.value},
          {"value_bias", &head_.value_bias},
          {"outcome", &head_.outcome},
          {"outcome_bias", &head_.outcome_bias},
          {"policy", &policy_},
          {"facts", &facts_},
          {"square_factors", &square_factors_},
          {"threat_factors", &threat_factors_}};
}

FloatWeights SparseModel::Export(AlignedFloats Parameter::* part) const {
  const auto copy = [&](const Parameter& parameter) {
    const float* first = (parameter.*part).data();
    return std::vector<float>(first, first + parameter.size);
  };
  return {static_cast<int>(width_), copy(inputs_),          copy(bias_),
          copy(head_.value),        copy(head_.value_bias), copy(head_.outcome),
          copy(head_.outcome_bias), copy(policy_),          copy(facts_)};
}

Losses SparseModel::Measure(const Samples& batch) {
  return Run(batch, false, 0);
}

Losses SparseModel::Backward(const Samples& batch, float policy_weight) {
  return Run(batch, true, policy_weight);
}

Losses SparseModel::Run(const Samples& batch, bool learn, float policy_weight) {
  PrepareThreadForTraining();
  ComputeHidden(batch);
  hidden_gradient_.resize(hidden_.size());
  Losses losses;
  losses.value =
      head_.Run(hidden_, targets_, learn ? hidden_gradient_.data() : nullptr);
  float decisions = 0;
  for (size_t i = 0; i < batch.size(); ++i)
    decisions += batch[i].moves.empty() ? 0 : 1;
  for (size_t i = 0; i < batch.size(); ++i) {
    const Sample sample = batch[i];
    const float* hidden = &hidden_[i * width_];
    float* slope = &hidden_gradient_[i * width_];
    if (!sample.moves.empty()) {
      losses.policy += PolicyLoss(sample, hidden) / decisions;
      if (learn)
        PolicyBackward(sample, policy_weight / decisions, hidden, slope);
    }
    if (learn) InputBackward(sample, hidden, slope);
  }
  return losses;
}

void SparseModel::ListInputs(const Sample& sample) {
  rows_.resize(sample.inputs.size());
  for (size_t i = 0; i < rows_.size(); ++i) rows_[i] = {sample.inputs[i], 1};
}

void SparseModel::ComputeHidden(const Samples& batch) {
  hidden_.resize(batch.size() * width_);
  targets_.clear();
  for (size_t i = 0; i < batch.size(); ++i) {
    const Sample sample = batch[i];
    const std::span<float> hidden(&hidden_[i * width_], width_);
    std::ranges::copy(bias_.values, hidden.begin());
    ListInputs(sample);
    kernels_.gather(inputs_.values.data(), width_, rows_, hidden.data());
    for (float& unit : hidden) unit = std::min(std::max(unit, 0.0F), 1.0F);
    targets_.insert(targets_.end(), {sample.target.win, sample.target.draw,
                                     sample.target.loss});
  }
}

// Leaves the sample's policy rows in `rows_`, and its errors in `errors_`.
float SparseModel::PolicyLoss(const Sample& sample, const float* hidden) {
  static const auto kSoftmax = BestKernels().softmax;
  const std::span<const TrainingMove> moves = sample.moves;
  rows_.clear();
  for (size_t i = 0; i < moves.size(); ++i) {
    if (StartsOrigin(moves, i)) rows_.push_back({moves[i].rows.from, 0});
    rows_.push_back({moves[i].rows.to, 0});
  }
  kernels_.dots(policy_.values.data(), width_, rows_, hidden);

  errors_.resize(moves.size() + kSoftmaxPadding);
  float origin = 0;
  float total_weight = 0;
  float weighted_logits = 0;
  for (size_t i = 0, row = 0; i < moves.size(); ++i) {
    if (StartsOrigin(moves, i)) origin = rows_[row++].scale;
    errors_[i] =
        origin + rows_[row++].scale + facts_.values[moves[i].rows.fact];
    total_weight += static_cast<float>(moves[i].weight);
    weighted_logits += static_cast<float>(moves[i].weight) * errors_[i];
  }
  const auto likeliest =
      std::ranges::max_element(std::span(errors_).first(moves.size()));
  const float top_logit = *likeliest;
  kSoftmax(errors_.data(), moves.size());
  const float log_sum = top_logit - std::log(*likeliest);
  for (size_t i = 0; i < moves.size(); ++i) {
    errors_[i] -= static_cast<float>(moves[i].weight) / total_weight;
  }
  return log_sum - weighted_logits / total_weight;
}

void SparseModel::PolicyBackward(const Sample& sample, float scale,
                                 const float* hidden, float* slope) {
  const std::span<const TrainingMove> moves = sample.moves;
  for (size_t i = 0, row = 0, origin = 0; i < moves.size(); ++i) {
    if (StartsOrigin(moves, i)) {
      origin = row++;
      rows_[origin].scale = 0;
    }
    const float error = scale * errors_[i];
    rows_[origin].scale += error;
    rows_[row++].scale = error;
    facts_.gradient[moves[i].rows.fact] += error;
    facts_.touched[moves[i].rows.fact / kFactsPerRow] = 1;
  }
  kernels_.gather(policy_.values.data(), width_, rows_, slope);
  kernels_.scatter(policy_.gradient.data(), width_, rows_, hidden);
  policy_.Touch(rows_);
}

void SparseModel::InputBackward(const Sample& sample, const float* hidden,
                                float* slope) {
  // A clipped unit passes nothing back.
  for (size_t i = 0; i < width_; ++i) {
    slope[i] = hidden[i] * (1 - hidden[i]) > 0 ? slope[i] : 0;
  }
  ListInputs(sample);
  kernels_.scatter(inputs_.gradient.data(), width_, rows_, slope);
  inputs_.Touch(rows_);
  constexpr std::array<ScaledRow, 1> kOnlyRow = {{{0, 1}}};
  kernels_.scatter(bias_.gradient.data(), width_, kOnlyRow, slope);
  bias_.Touch(kOnlyRow);
}

void SparseModel::UpdatePieceRows(const AdamStep& by_square,
                                  const AdamStep& by_threat) {
  const size_t rows_per_piece = features_.squares * kStates;
  const auto factors_of = [&](size_t row) {
    return std::array<ScaledRow, 2>{
        {{static_cast<Row>(row / kStates), 1},
         {static_cast<Row>(row / rows_per_piece * kStates + row % kStates),
          1}}};
  };
  const std::array<Parameter*, 2> factors = {&square_factors_,
                                             &threat_factors_};
  const size_t first = features_.piece_rows;
  const size_t count = features_.piece_row_count;
  for (size_t row = 0; row < count; ++row) {
    if (inputs_.touched[first + row] == 0) continue;
    for (size_t f = 0; f < factors.size(); ++f) {
      const std::array<ScaledRow, 1> target = {factors_of(row)[f]};
      kernels_.scatter(factors[f]->gradient.data(), width_, target,
                       &inputs_.gradient[(first + row) * width_]);
      factors[f]->Touch(target);
    }
  }
  // A factor's values start each step at zero, and so end as its step.
  for (Parameter* factor : factors) std::ranges::fill(factor->values, 0);
  square_factors_.Step(kernels_, by_square);
  threat_factors_.Step(kernels_, by_threat);
  for (size_t row = 0; row < count; ++row) {
    for (size_t f = 0; f < factors.size(); ++f) {
      const std::array<ScaledRow, 1> source = {factors_of(row)[f]};
      kernels_.gather(factors[f]->values.data(), width_, source,
                      &inputs_.values[(first + row) * width_]);
    }
  }
}

void SparseModel::Update(int64_t step, float rate, float weight_decay) {
  const auto t = static_cast<float>(step);
  const float correction = std::sqrt(1 - std::pow(AdamStep::kSquareDecay, t)) /
                           (1 - std::pow(AdamStep::kMeanDecay, t));
  const auto at = [&](float multiple, float decay) {
    return AdamStep{rate * multiple * correction, 1 - rate * multiple * decay};
  };
  UpdatePieceRows(at(kSquareFactorRate, 0), at(kThreatFactorRate, 0));
  inputs_.Step(kernels_, at(kInputRate, weight_decay));
  bias_.Step(kernels_, at(1, 0));
  head_.value.Step(kernels_, at(kValueLayerRate, weight_decay));
  head_.value_bias.Step(kernels_, at(1, 0));
  head_.outcome.Step(kernels_, at(1, weight_decay));
  head_.outcome_bias.Step(kernels_, at(1, 0));
  policy_.Step(kernels_, at(1, weight_decay));
  facts_.Step(kernels_, at(kFactRate, 0));
}

}  // namespace wildzero
