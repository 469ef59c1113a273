#include "trainer/learner/sparse/sparse_lane.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/nn/conv/device.h"
#include "engine/nn/features/feature_set.h"
#include "engine/nn/sparse/kernels.h"

namespace wildzero {
namespace {

// Whether a move has another origin than the move before it. A piece's moves
// come together, and its row is listed once for them all.
bool StartsOrigin(std::span<const TrainingMove> moves, size_t index) {
  return index == 0 || moves[index].rows.from != moves[index - 1].rows.from;
}

void MoveFlags(std::vector<uint8_t>& from, std::vector<uint8_t>& to) {
  std::ranges::transform(from, to, to.begin(), std::bit_or());
  std::ranges::fill(from, 0);
}

}  // namespace

SparseLane::SparseLane(const SparseParameters& net)
    : net_(net),
      width_(net.inputs.width),
      inputs_touched_(net.inputs.touched.size()),
      policy_touched_(net.policy.touched.size()),
      move_features_touched_(net.move_features.touched.size()),
      move_feature_gradient_(net.move_features.gradient.size()) {}

Losses SparseLane::Run(const Samples& part, Totals totals, bool learn,
                       LossWeights weights) {
  PrepareThreadForTorch();
  ComputeHidden(part);
  slopes_.resize(hidden_.size());
  policy_rows_.Clear();
  head_gradient_ = {};
  if (part.size() == 0) return {};
  Losses losses;
  losses.value =
      net_.head.Run(hidden_, targets_, totals.samples, weights.value,
                    learn ? slopes_.data() : nullptr, head_gradient_);
  const auto decisions = static_cast<float>(totals.decisions);
  for (size_t i = 0; i < part.size(); ++i) {
    const Sample sample = part[i];
    const float* hidden = &hidden_[i * width_];
    float* slope = &slopes_[i * width_];
    if (!sample.moves.empty()) {
      losses.policy += PolicyLoss(sample, hidden) / decisions;
      if (learn) PolicyBackward(sample, weights.policy / decisions, slope);
    }
    policy_rows_.EndSample();
    if (!learn) continue;
    // A clipped unit passes nothing back.
    for (size_t unit = 0; unit < width_; ++unit)
      slope[unit] = hidden[unit] * (1 - hidden[unit]) > 0 ? slope[unit] : 0;
    for (const FeatureIndex row : sample.inputs) inputs_touched_[row] = 1;
  }
  return losses;
}

void SparseLane::ComputeHidden(const Samples& part) {
  hidden_.resize(part.size() * width_);
  targets_.clear();
  input_rows_.Clear();
  for (size_t i = 0; i < part.size(); ++i) {
    const Sample sample = part[i];
    const std::span<float> hidden(&hidden_[i * width_], width_);
    std::ranges::copy(net_.bias.values, hidden.begin());
    input_rows_.rows.resize(input_rows_.rows.size() + sample.inputs.size());
    std::ranges::transform(sample.inputs, input_rows_.Newest().begin(),
                           [](FeatureIndex row) { return ScaledRow{row, 1}; });
    kernels_.gather(net_.inputs.values.data(), width_, input_rows_.Newest(),
                    hidden.data());
    input_rows_.EndSample();
    for (float& unit : hidden) unit = std::min(std::max(unit, 0.0F), 1.0F);
    targets_.insert(targets_.end(), {sample.target.win, sample.target.draw,
                                     sample.target.loss});
  }
}

// Lists the sample's policy rows, and leaves its errors in `errors_`.
float SparseLane::PolicyLoss(const Sample& sample, const float* hidden) {
  static const auto kSoftmax = BestKernels().softmax;
  const std::span<const TrainingMove> moves = sample.moves;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (StartsOrigin(moves, i))
      policy_rows_.rows.push_back({moves[i].rows.from, 0});
    policy_rows_.rows.push_back({moves[i].rows.to, 0});
  }
  const std::span<ScaledRow> rows = policy_rows_.Newest();
  kernels_.dots(net_.policy.values.data(), width_, rows, hidden);

  errors_.resize(moves.size() + kSoftmaxPadding);
  float origin = 0;
  float total_weight = 0;
  float weighted_logits = 0;
  for (size_t i = 0, row = 0; i < moves.size(); ++i) {
    if (StartsOrigin(moves, i)) origin = rows[row++].scale;
    errors_[i] = origin + rows[row++].scale +
                 net_.move_features.values[moves[i].rows.feature];
    total_weight += static_cast<float>(moves[i].weight);
    weighted_logits += static_cast<float>(moves[i].weight) * errors_[i];
  }
  const auto likeliest =
      std::ranges::max_element(std::span(errors_).first(moves.size()));
  const float top_logit = *likeliest;
  kSoftmax(errors_.data(), moves.size());
  const float log_sum = top_logit - std::log(*likeliest);
  for (size_t i = 0; i < moves.size(); ++i)
    errors_[i] -= static_cast<float>(moves[i].weight) / total_weight;
  return log_sum - weighted_logits / total_weight;
}

void SparseLane::PolicyBackward(const Sample& sample, float scale,
                                float* slope) {
  const std::span<const TrainingMove> moves = sample.moves;
  const std::span<ScaledRow> rows = policy_rows_.Newest();
  for (size_t i = 0, row = 0, origin = 0; i < moves.size(); ++i) {
    if (StartsOrigin(moves, i)) {
      origin = row++;
      rows[origin].scale = 0;
    }
    const float error = scale * errors_[i];
    rows[origin].scale += error;
    rows[row++].scale = error;
    move_feature_gradient_[moves[i].rows.feature] += error;
    move_features_touched_[moves[i].rows.feature / FeatureSet::kMoveFlags] = 1;
  }
  kernels_.gather(net_.policy.values.data(), width_, rows, slope);
  for (const ScaledRow& row : rows) policy_touched_[row.row] = 1;
}

void SparseLane::AddSmallGradients(SparseParameters& net) {
  net.head.Add(head_gradient_);
  net.bias.touched[0] = 1;
  std::ranges::transform(move_feature_gradient_, net.move_features.gradient,
                         net.move_features.gradient.begin(), std::plus());
  std::ranges::fill(move_feature_gradient_, 0);
  MoveFlags(inputs_touched_, net.inputs.touched);
  MoveFlags(policy_touched_, net.policy.touched);
  MoveFlags(move_features_touched_, net.move_features.touched);
}

void SparseLane::AddRowGradients(SparseParameters& net, Columns columns) const {
  constexpr ScaledRow kOnlyRow = {0, 1};
  const size_t samples = input_rows_.starts.size() - 1;
  // One table at a time keeps more of it in the cache.
  for (size_t i = 0; i < samples; ++i) {
    kernels_.scatter(net.policy.gradient.data(), width_, columns,
                     policy_rows_.Of(i), &hidden_[i * width_]);
  }
  for (size_t i = 0; i < samples; ++i) {
    kernels_.scatter(net.inputs.gradient.data(), width_, columns,
                     input_rows_.Of(i), &slopes_[i * width_]);
    kernels_.scatter(net.bias.gradient.data(), width_, columns, {&kOnlyRow, 1},
                     &slopes_[i * width_]);
  }
}

}  // namespace wildzero
