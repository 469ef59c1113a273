#include "trainer/learner/learner.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "engine/net/net.h"

namespace wildzero {
namespace {

constexpr float kLossSmoothing = 0.05F;
constexpr int kHeldOutBatch = 1024;

using Tensor = std::vector<float> FloatWeights::*;
constexpr std::array<std::pair<const char*, Tensor>, 8> kTensors = {{
    {"inputs", &FloatWeights::inputs},
    {"bias", &FloatWeights::bias},
    {"value", &FloatWeights::value},
    {"value_bias", &FloatWeights::value_bias},
    {"outcome", &FloatWeights::outcome},
    {"outcome_bias", &FloatWeights::outcome_bias},
    {"policy", &FloatWeights::policy},
    {"facts", &FloatWeights::facts},
}};

}  // namespace

Learner::Learner(VariantPtr variant, const proto::RunConfig& config,
                 const FloatWeights& weights)
    : variant_(std::move(variant)),
      config_(config.training()),
      seed_(config.seed()),
      model_(variant_->features(), weights),
      average_(weights) {}

int64_t Learner::WindowFor(int64_t stored_positions) const {
  return std::max<int64_t>(config_.window_min_positions(),
                           std::llround(static_cast<double>(stored_positions) *
                                        config_.window_share()));
}

void Learner::AddGame(uint64_t id, Samples samples, int64_t positions,
                      int64_t stored_positions) {
  const int64_t max_positions = WindowFor(stored_positions);
  const int64_t max_bytes = int64_t{config_.window_megabytes()} << 20;
  const int one_in = config_.held_out_one_in();
  if (one_in > 0 && Scramble(id) % one_in == 0) {
    held_out_.Add(std::move(samples), positions, max_positions / one_in,
                  max_bytes / one_in);
  } else {
    window_.Add(std::move(samples), positions, max_positions, max_bytes);
  }
  stored_positions_ = stored_positions;
}

double Learner::Backlog() const {
  return std::max(static_cast<double>(stored_positions_) - positions_used_,
                  0.0);
}

double Learner::PositionsPerStep() const {
  const ReplayWindow::Size size = window_.size();
  return config_.batch_size() / static_cast<double>(config_.reuse()) *
         static_cast<double>(size.positions) /
         static_cast<double>(size.samples);
}

bool Learner::StepIsDue() const {
  return window_.size().positions > 0 && Backlog() >= PositionsPerStep();
}

void Learner::Step(double progress) {
  Random random(SubSeed(seed_, steps_));
  window_.Draw(config_.batch_size(), random, batch_);
  const Losses losses = model_.Backward(batch_, config_.policy_weight());
  ++steps_;
  const double warmth = std::min(
      static_cast<double>(steps_) / (config_.warm_up_steps() + 1), 1.0);
  const double share = std::lerp(1.0, config_.final_rate_share(), progress);
  model_.Update(steps_,
                static_cast<float>(config_.learning_rate() * warmth * share),
                config_.weight_decay());

  // Positions that have left the window cannot be caught up with.
  const auto oldest =
      static_cast<double>(stored_positions_ - WindowFor(stored_positions_));
  positions_used_ = std::max(positions_used_, oldest) + PositionsPerStep();
  const float newness = losses_.value == 0 ? 1 : kLossSmoothing;
  losses_ = {std::lerp(losses_.value, losses.value, newness),
             std::lerp(losses_.policy, losses.policy, newness)};
}

Losses Learner::HeldOutLosses() {
  if (held_out_.size().samples == 0) return {};
  Random random(SubSeed(~seed_, steps_));
  held_out_.Draw(kHeldOutBatch, random, batch_);
  return model_.Measure(batch_);
}

void Learner::UpdateAverage(const FloatWeights& weights) {
  const auto since =
      static_cast<float>(steps_ - std::exchange(steps_averaged_, steps_));
  const float span = config_.average_share() * static_cast<float>(steps_);
  if (since == 0) return;
  const float share = since >= span ? 1 : since / span;
  for (const auto& [name, tensor] : kTensors) {
    const std::vector<float>& newest = weights.*tensor;
    std::vector<float>& mean = average_.*tensor;
    for (size_t i = 0; i < mean.size(); ++i)
      mean[i] += share * (newest[i] - mean[i]);
  }
}

std::string Learner::NewestNet() {
  const FloatWeights weights = model_.Weights();
  UpdateAverage(weights);
  return WriteNet(*variant_, weights, steps_);
}

std::string Learner::AveragedNet() {
  UpdateAverage(model_.Weights());
  return WriteNet(*variant_, average_, steps_);
}

std::vector<std::pair<std::string, std::span<float>>> Learner::Tensors() {
  std::vector<std::pair<std::string, std::span<float>>> tensors;
  for (const auto& [name, parameter] : model_.Parameters()) {
    tensors.emplace_back(name, parameter->values);
    tensors.emplace_back(name + ".mean", parameter->mean);
    tensors.emplace_back(name + ".square", parameter->square);
  }
  for (const auto& [name, tensor] : kTensors) {
    tensors.emplace_back(absl::StrCat(name, ".average"), average_.*tensor);
  }
  return tensors;
}

proto::Checkpoint Learner::Save() {
  proto::Checkpoint checkpoint;
  checkpoint.set_steps(steps_);
  checkpoint.set_steps_averaged(steps_averaged_);
  checkpoint.set_positions_used(positions_used_);
  for (const auto& [name, floats] : Tensors()) {
    (*checkpoint.mutable_tensors())[name].assign(
        reinterpret_cast<const char*>(floats.data()), floats.size_bytes());
  }
  return checkpoint;
}

absl::Status Learner::Restore(const proto::Checkpoint& checkpoint) {
  for (const auto& [name, floats] : Tensors()) {
    const auto stored = checkpoint.tensors().find(name);
    if (stored == checkpoint.tensors().end() ||
        stored->second.size() != floats.size_bytes()) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the checkpoint's ", name, " do not fit this run's net"));
    }
    std::memcpy(floats.data(), stored->second.data(), floats.size_bytes());
  }
  steps_ = checkpoint.steps();
  steps_averaged_ = checkpoint.steps_averaged();
  positions_used_ = checkpoint.positions_used();
  return absl::OkStatus();
}

}  // namespace wildzero
