// The trainer role: takes one variant's games, learns, and publishes nets.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>

#include "engine/nn/net.h"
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
  NetPtr initial_net;  // May be null. A checkpoint comes before it.
};

class Trainer {
 public:
  // Waits for the coordinator; Cancelled if stopped first. The references must
  // outlive the trainer.
  static absl::StatusOr<std::unique_ptr<Trainer>> Start(
      const TrainerOptions& options, const StopSignal& stop, Notices& notices);

  // Trains until stopped, and then calls Close().
  absl::Status Run();
  // Trains on all that is stored, and reports. For --lockstep.
  absl::Status TakeTurn();
  // Saves a checkpoint, and leaves the coordinator a net to keep.
  absl::Status Close();

  const std::string& address() const { return server_->address(); }
  const std::string& variant_name() const { return variant_->name(); }

 private:
  Trainer(TrainerOptions options, const StopSignal& stop, Notices& notices);

  absl::StatusOr<std::string> ClaimOwnDirectory();
  absl::StatusOr<proto::Assignment> Enlist(const std::string& variant);
  absl::Status OpenDirectory(const proto::Assignment& assignment);
  absl::Status Resume(const proto::Assignment& assignment);

  bool PublishIsDue() const;
  bool MayStep() const;
  void TrainFor(absl::Duration time);
  proto::TrainingCounts Counts();
  absl::Status Report(bool keep);
  absl::Status ReportAndObey();
  absl::Status SaveCheckpointNow();

  const TrainerOptions options_;
  const StopSignal& stop_;
  Notices& notices_;
  const std::string name_ = UniqueName();
  const std::unique_ptr<CoordinatorApi> coordinator_;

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
  double positions_at_publish_ = 0;
  int64_t steps_at_checkpoint_ = -1;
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
