// Turns games into nets: the replay window, the schedule and the checkpoint.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>

#include "proto/config.pb.h"
#include "proto/run.pb.h"
#include "trainer/learner/replay_window.h"
#include "trainer/learner/trainee.h"

namespace wildzero {

// AddGame() may be called from any thread; the rest is for one.
class Learner {
 public:
  Learner(const proto::RunConfig& config, std::unique_ptr<Trainee> trainee);

  // `stored_positions` is the run's total, with this game.
  void AddGame(uint64_t id, Samples samples, int64_t positions,
               int64_t stored_positions);
  // Whether that game is kept from training, to measure the loss on.
  bool HoldsOut(uint64_t id) const;
  // The positions that the window should hold when the run has this many. Until
  // games are added to a restored run, it is what the window held.
  int64_t WindowFor(int64_t stored_positions) const;
  // Whether those are more than fit in memory. Older games should then be added
  // again, so that they take turns there.
  bool WindowOverflows() const { return window_.size().cramped; }

  // Learns at the settings' own pace from the start, as suits a trained net.
  void SkipYouth() { skips_youth_ = true; }

  // Stored positions that have not had their share of steps.
  double Backlog() const;
  bool StepIsDue() const;
  // Trains on one batch. `progress` runs from 0 to 1 over the run.
  void Step(double progress);

  // Widens the net if it is narrower. The games in the window are then owed
  // their steps again.
  void GrowTo(int wanted);
  const Encoder& encoder() const { return trainee_->encoder(); }
  int width() const { return trainee_->width(); }

  // Net files: of the weights as they are, and of their moving average.
  std::string NewestNet();
  std::string AveragedNet();
  // What that last returned, without moving the average.
  std::string LastAveragedNet();

  int64_t steps() const { return steps_; }
  int64_t steps_averaged() const { return steps_averaged_; }
  double positions_used() const { return positions_used_; }
  // Those of them that have been used since the last net file.
  double positions_since_net() const {
    return positions_used_ - positions_averaged_;
  }
  // Recent means.
  Losses training_losses() const { return losses_; }
  Losses HeldOutLosses();

  proto::Checkpoint Save();
  absl::Status Restore(const proto::Checkpoint& checkpoint);

 private:
  // The settings that change as the run grows older.
  struct Pace {
    float rate;
    float weight_decay;
    float reuse;
    float policy_weight;
  };

  struct RestoredWindow {
    int64_t stored_positions = -1;
    int64_t positions = 0;
  };

  Pace PaceNow() const;
  double PositionsPerStep() const;
  std::string NetFile(bool averaged);

  const proto::TrainingConfig config_;
  const proto::NetConfig shape_;
  const uint64_t seed_;
  const std::unique_ptr<Trainee> trainee_;
  ReplayWindow window_;
  ReplayWindow held_out_;
  std::atomic<int64_t> stored_positions_ = 0;
  RestoredWindow restored_window_;
  double positions_used_ = 0;
  double positions_averaged_ = 0;
  bool skips_youth_ = false;
  int64_t steps_ = 0;
  int64_t steps_averaged_ = 0;
  Losses losses_;
  Samples held_out_batch_;
};

}  // namespace wildzero
