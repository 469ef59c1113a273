// The coordinator role: owns a run's settings, nets, leases and ratings.
#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string>

#include "absl/synchronization/mutex.h"
#include "engine/util/stopwatch.h"
#include "selfplay/rpc/clients.h"
#include "trainer/coordinator/budget.h"
#include "trainer/coordinator/flow_control.h"
#include "trainer/coordinator/job_board.h"
#include "trainer/coordinator/journal.h"
#include "trainer/coordinator/ladder.h"
#include "trainer/coordinator/run_plan.h"
#include "trainer/coordinator/worker_roll.h"

namespace wildzero {

// Thread-safe.
class Coordinator final : public CoordinatorApi {
 public:
  // Makes or resumes the run, and starts its clock. On an error the directory
  // is as it was.
  static absl::StatusOr<std::unique_ptr<Coordinator>> Open(const RunPlan& plan);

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
  absl::Status Tick();
  // Whether the last nets are rated, or the time is up.
  bool Done();
  // Of this call's budget, from 0 to 1; 0 if it has none.
  double ShareSpent();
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

  Coordinator(const RunPlan& plan, File lock, proto::RunRecord record);

  // All of these but FindNet() need the mutex.
  bool HasTrainer(const Track& track) const;
  bool TimeIsUp() const;
  int64_t StoredPositions() const;
  double SecondsTrained() const;
  uint64_t NewLeaseId();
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
  proto::RunStatus Status();
  absl::Status Save();

  const RunDirectory directory_;
  const File lock_;
  const Stopwatch clock_;
  absl::Mutex mutex_;
  proto::RunRecord record_;
  const proto::RunConfig& config_ = record_.config();
  const Budget budget_;
  const bool own_schedule_;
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
};

}  // namespace wildzero
