// The trainer role: takes one variant's games, learns, and publishes nets.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/util/notices.h"
#include "engine/util/threads.h"
#include "proto/rpc/servers.h"
#include "trainer/intake.h"

namespace wildzero {

struct TrainerOptions {
  Path run;
  std::string coordinator;
  std::string listen;
  std::string advertise;  // As PublicAddress() takes it.
  Security security;
  // Default: that of a directory under `run`, or else any that needs a trainer.
  std::string variant;
  int threads = 1;
  bool stays = false;  // Whether to wait for more once the run has ended.
};

class Trainer {
 public:
  // Waits for the coordinator; Cancelled if stopped first. The references must
  // outlive the trainer.
  static absl::StatusOr<std::unique_ptr<Trainer>> Start(
      const TrainerOptions& options, const StopSignal& stop, Notices& notices);

  // Trains until stopped or the run ends, and then calls Close().
  absl::Status Run();
  // Trains on all that is stored, and reports. For --lockstep.
  absl::Status TakeTurn();
  // Saves a checkpoint, and leaves the coordinator a net to keep.
  absl::Status Close();

  const std::string& address() const { return server_->address(); }
  const std::string& variant_name() const { return variant_->name(); }

 private:
  // Whether a report brings a net to keep, and why.
  enum class Keep : uint8_t { kNone, kAsAsked, kAtStop };

  Trainer(TrainerOptions options, const StopSignal& stop, Notices& notices);

  absl::StatusOr<std::string> ClaimOwnDirectory();
  absl::StatusOr<proto::Assignment> Enlist(const std::string& variant);
  absl::Status OpenDirectory(const proto::Assignment& assignment);
  absl::Status Resume(const proto::Assignment& assignment);

  bool PublishIsDue() const;
  bool MayStep() const;
  void TrainFor(absl::Duration time);
  proto::TrainingCounts Counts();
  absl::Status Report(Keep keep);
  absl::Status ReportAndObey();
  // Of the weights, and of their average.
  std::pair<int64_t, int64_t> StepCounts() const;
  absl::Status SaveCheckpointNow();

  const TrainerOptions options_;
  const StopSignal& stop_;
  Notices& notices_;
  const std::string name_ = UniqueName();
  const std::unique_ptr<CoordinatorApi> coordinator_;
  const proto::Process process_;

  Path directory_;
  std::optional<File> lock_;
  std::string run_id_;
  proto::TrainingConfig config_;
  proto::StorageConfig storage_;
  VariantPtr variant_;
  std::unique_ptr<Learner> learner_;
  std::unique_ptr<Intake> intake_;
  std::atomic<Intake*> open_intake_ = nullptr;  // Set once uploads are welcome.

  proto::Guidance guidance_;
  bool finished_ = false;
  std::pair<int64_t, int64_t> at_checkpoint_ = {-1, -1};  // As StepCounts().
  int64_t steps_here_ = 0;
  absl::Duration training_time_;
  Losses held_out_losses_;
  Stopwatch since_publish_;
  Stopwatch since_held_out_;
  Stopwatch since_checkpoint_;

  // Last, so that it stops before what it serves is gone.
  std::unique_ptr<Server> server_;
};

}  // namespace wildzero
