// The coordinator role: owns a run's settings, nets, leases and ratings.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "absl/synchronization/mutex.h"
#include "engine/util/stopwatch.h"
#include "proto/rpc/clients.h"
#include "trainer/coordinator/budget.h"
#include "trainer/coordinator/flow_control.h"
#include "trainer/coordinator/job_board.h"
#include "trainer/coordinator/journal.h"
#include "trainer/coordinator/ladder.h"
#include "trainer/coordinator/run_plan.h"
#include "trainer/coordinator/stretch.h"
#include "trainer/coordinator/training_clock.h"
#include "trainer/coordinator/worker_roll.h"

namespace wildzero {

// Thread-safe.
class Coordinator final : public CoordinatorApi {
 public:
  // What counts against the run's time.
  enum class Timing : uint8_t {
    kWholeCall,      // For roles that start together.
    kWhileTraining,  // Only while a trainer and a worker are there.
  };

  // Makes or resumes the run. On an error the directory is as it was. `notices`
  // may be null, and hears of damage that is found now.
  static absl::StatusOr<std::unique_ptr<Coordinator>> Open(
      const RunPlan& plan, Timing timing = Timing::kWhileTraining,
      Notices* notices = nullptr);

  absl::StatusOr<proto::Lease> GetLease(
      const proto::LeaseRequest& request) override;
  absl::StatusOr<proto::NetFile> GetNet(
      const proto::NetRequest& request) override;
  absl::StatusOr<proto::Assignment> Enlist(
      const proto::EnlistRequest& request) override;
  absl::StatusOr<proto::Guidance> Report(
      const proto::TrainerReport& report) override;
  absl::StatusOr<proto::RunStatus> GetStatus(
      const proto::StatusRequest& request) override;
  absl::StatusOr<proto::GamesReply> PlayGames(
      const proto::GamesRequest& request) override;

  // Call this often. It saves the run's record and events every few seconds.
  // Once a write has failed for good, here or in a call, it returns that error.
  absl::Status Tick();
  // The roles that the clock is waiting for, in words, or "" while it runs.
  std::string AwaitedRoles();
  // Whether the last nets are rated, or the time is up.
  bool Done();
  // Of this call's budget, from 0 to 1; 0 if it has none.
  double ShareSpent();
  // Stops the clock, and tells each role that calls that the run has ended.
  void AnnounceEnd();
  // Saves the run as stopped. If the time is up, rates on the games played.
  absl::Status Close();

 private:
  // One variant that this call trains.
  struct Track {
    proto::VariantRecord& record;
    Ladder ladder;
    std::string trainer;
    std::string trainer_address;
    absl::Duration trainer_seen;
    bool finished = false;
    FlowControl flow = {};
    // Its positions leased, over its weight. The lowest is served next.
    double served = 0;
  };

  Coordinator(const RunPlan& plan, Timing timing, File lock,
              proto::RunRecord record);

  // All of these but FindNet() need the mutex.
  bool HasTrainer(const Track& track) const;
  const Track* TrackHoldingUpTheStart() const;
  absl::Duration TimeSpent() const;
  bool TimeIsUp() const;
  int64_t StoredPositions() const;
  double SecondsTrained() const;
  double Progress() const;
  uint64_t NewLeaseId(const Track& track, bool for_match);
  int Simulations(const Track& track) const;
  bool WantsNetToKeep(const Track& track) const;
  bool LeaseMatch(Track& track, proto::Lease& lease);
  bool WantsGames(const Track& track) const;
  // Null if none does.
  Track* NextToWantGames();
  void LeaseSelfPlay(Track& track, proto::Lease& lease);
  std::shared_ptr<const std::string> FindNet(const std::string& hash);
  absl::Status TakeResult(const proto::LeaseRequest& request);
  absl::Status TakeNets(const proto::TrainerReport& report, Track& track);
  proto::Guidance GuidanceFor(const Track& track);
  proto::RunStatus Status();
  absl::Status Save();
  // Notes a lasting error, and returns one that tells a client to wait.
  absl::Status ForClient(const absl::Status& written);

  const RunDirectory directory_;
  const File lock_;
  const Stopwatch clock_;
  const Timing timing_;
  TrainingClock training_clock_;
  absl::Mutex mutex_;
  proto::RunRecord record_;
  const proto::RunConfig& config_ = record_.config();
  const Budget budget_;
  const bool own_schedule_;
  StretchLog stretch_{record_, budget_.lockstep};
  std::optional<absl::Duration> time_at_end_;
  std::deque<Track> tracks_;
  // That of the track which was served last, before it was.
  double served_ = 0;
  uint64_t leases_ = 0;
  WorkerRoll workers_;
  JobBoard lab_jobs_;
  Journal journal_{directory_, record_.starts()};
  double evaluations_ = 0;
  double self_play_seconds_ = 0;
  Stopwatch since_save_;
  absl::Status write_failure_;
};

}  // namespace wildzero
