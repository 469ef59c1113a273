#include "trainer/learner/learner.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/nn/net_config.h"
#include "engine/util/status.h"
#include "trainer/learner/sparse/rates.h"

namespace wildzero {
namespace {

constexpr float kLossSmoothing = 0.05F;

// Flow control keeps the backlog below this many nets' worth of positions.
constexpr int64_t kLongestBacklog = 64;

// A young sparse net starts at this pace, and comes to the one that the
// settings give as its Youth() fades.
constexpr float kYoungRate = 0.0034F;
constexpr float kYoungWeightDecay = 0.35F;
constexpr float kYoungReuse = 5.5F;
constexpr float kYoungPolicyWeight = 0.15F;

// The share of the learning rate that is left at `progress`.
double RateShare(const proto::TrainingConfig& config, double progress) {
  if (config.schedule() == proto::TrainingConfig::CONSTANT) return 1;
  if (config.schedule() == proto::TrainingConfig::COSINE)
    progress = (1 - std::cos(std::numbers::pi * progress)) / 2;
  return std::lerp(1.0, config.final_rate_share(), progress);
}

}  // namespace

Learner::Learner(const proto::RunConfig& config,
                 std::unique_ptr<Trainee> trainee)
    : config_(config.training()),
      shape_(config.net()),
      seed_(config.seed()),
      trainee_(std::move(trainee)) {}

int64_t Learner::WindowFor(int64_t stored_positions) const {
  if (stored_positions == restored_window_.stored_positions)
    return restored_window_.positions;
  return std::max<int64_t>(config_.window_min_positions(),
                           std::llround(static_cast<double>(stored_positions) *
                                        config_.window_share()));
}

bool Learner::HoldsOut(uint64_t id) const {
  const int one_in = config_.held_out_one_in();
  return one_in > 0 && Scramble(id) % one_in == 0;
}

void Learner::AddGame(uint64_t id, Samples samples, int64_t positions,
                      int64_t stored_positions) {
  const int64_t max_positions = WindowFor(stored_positions);
  const int64_t max_bytes = int64_t{config_.window_megabytes()} << 20;
  if (HoldsOut(id)) {
    const int one_in = config_.held_out_one_in();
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

// A young net has much to learn from each game, and soon has better games. In a
// long run such a pace would have it forget. What the user has set stays so.
Learner::Pace Learner::PaceNow() const {
  const float youth =
      ArchitectureName(shape_) == kSparse && !skips_youth_ ? Youth(steps_) : 0;
  const auto now = [&](bool fixed, float mature, float young) {
    return fixed ? mature : std::lerp(mature, young, youth);
  };
  return {now(config_.has_learning_rate(), config_.learning_rate(), kYoungRate),
          now(config_.has_weight_decay(), config_.weight_decay(),
              kYoungWeightDecay),
          now(config_.has_reuse(), config_.reuse(), kYoungReuse),
          now(config_.has_policy_weight(), config_.policy_weight(),
              kYoungPolicyWeight)};
}

double Learner::PositionsPerStep() const {
  const ReplayWindow::Size size = window_.size();
  return config_.batch_size() / static_cast<double>(PaceNow().reuse) *
         static_cast<double>(size.positions) /
         static_cast<double>(size.samples);
}

bool Learner::StepIsDue() const {
  return window_.size().positions > 0 && Backlog() >= PositionsPerStep();
}

void Learner::Step(double progress) {
  const uint64_t seed = SubSeed(seed_, steps_++);
  const auto draw = [&](int part, int parts, Samples& samples) {
    Random random(seed + part);
    window_.Draw((config_.batch_size() + part) / parts, random, samples);
  };
  const double warmth = std::min(
      static_cast<double>(steps_) / (config_.warm_up_steps() + 1), 1.0);
  const double share = RateShare(config_, progress);
  const Pace pace = PaceNow();
  const Losses losses =
      trainee_->Step(draw, {steps_,
                            static_cast<float>(pace.rate * warmth * share),
                            pace.weight_decay,
                            {config_.value_weight(), pace.policy_weight},
                            {config_.optimizer() == proto::TrainingConfig::SGD,
                             config_.momentum(), config_.beta2()}});

  // Positions that have long left the window are not worth catching up with.
  const auto oldest = static_cast<double>(
      stored_positions_ -
      std::max(WindowFor(stored_positions_),
               kLongestBacklog * config_.publish_positions()));
  positions_used_ = std::max(positions_used_, oldest) + PositionsPerStep();
  const float newness = losses_.value == 0 ? 1 : kLossSmoothing;
  losses_ = {std::lerp(losses_.value, losses.value, newness),
             std::lerp(losses_.policy, losses.policy, newness)};
}

void Learner::GrowTo(int wanted) {
  if (wanted <= width()) return;
  Random random(SubSeed(seed_, wanted));
  trainee_->Widen(wanted, random);
  positions_used_ = std::clamp(
      static_cast<double>(stored_positions_ - window_.size().positions), 0.0,
      positions_used_);
  positions_averaged_ = std::min(positions_averaged_, positions_used_);
}

Losses Learner::HeldOutLosses() {
  if (held_out_.size().samples == 0) return {};
  Random random(SubSeed(~seed_, steps_));
  held_out_.Draw(config_.batch_size(), random, held_out_batch_);
  return trainee_->Measure(held_out_batch_);
}

std::string Learner::NetFile(bool averaged) {
  const auto since =
      static_cast<float>(steps_ - std::exchange(steps_averaged_, steps_));
  positions_averaged_ = positions_used_;
  const float span = config_.average_share() * static_cast<float>(steps_);
  return trainee_->NetFile(since / std::max({span, since, 1.0F}), averaged,
                           steps_);
}

std::string Learner::NewestNet() { return NetFile(/*averaged=*/false); }
std::string Learner::AveragedNet() { return NetFile(/*averaged=*/true); }

std::string Learner::LastAveragedNet() {
  return trainee_->NetFile(/*share=*/0, /*averaged=*/true, steps_averaged_);
}

proto::Checkpoint Learner::Save() {
  proto::Checkpoint checkpoint;
  checkpoint.set_steps(steps_);
  checkpoint.set_skips_youth(skips_youth_);
  checkpoint.set_steps_averaged(steps_averaged_);
  checkpoint.set_positions_used(positions_used_);
  checkpoint.set_positions_averaged(positions_averaged_);
  if (const ReplayWindow::Size size = window_.size();
      size.positions > 0 && !size.cramped) {
    checkpoint.set_stored_positions(stored_positions_);
    checkpoint.set_window_positions(size.positions);
  }
  checkpoint.mutable_inputs()->Assign(encoder().names().begin(),
                                      encoder().names().end());
  trainee_->Save(checkpoint);
  return checkpoint;
}

absl::Status Learner::Restore(const proto::Checkpoint& checkpoint) {
  RETURN_IF_ERROR(trainee_->Restore(checkpoint));
  steps_ = checkpoint.steps();
  skips_youth_ = checkpoint.skips_youth();
  steps_averaged_ = checkpoint.steps_averaged();
  positions_used_ = checkpoint.positions_used();
  positions_averaged_ = checkpoint.positions_averaged();
  // One that is much too small was made under other settings.
  if (checkpoint.has_window_positions() &&
      checkpoint.window_positions() + config_.publish_positions() >=
          WindowFor(checkpoint.stored_positions())) {
    restored_window_ = {checkpoint.stored_positions(),
                        checkpoint.window_positions()};
  }
  return absl::OkStatus();
}

}  // namespace wildzero
