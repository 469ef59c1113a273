// The worker role: takes leases, plays their games, and delivers them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engine/util/notices.h"
#include "engine/util/threads.h"
#include "selfplay/worker/net_cache.h"
#include "selfplay/worker/spool.h"
#include "selfplay/worker/uploader.h"

namespace wildzero {

// Gets the games of a self-play lease from elsewhere. It is given the net.
using RemoteGames = std::function<absl::StatusOr<proto::GameBatch>(
    const proto::Lease&, const NetPtr&, const StopSignal&)>;

struct WorkerOptions {
  std::string coordinator;
  Security security;
  Path spool;
  int threads = 1;
  Path receipts = {};  // If given, gets the id of each game that is stored.
  RemoteGames remote_games = nullptr;
  proto::Process process = {};  // For the run's record.
};

class Worker {
 public:
  // The references must outlive it.
  static absl::StatusOr<std::unique_ptr<Worker>> Create(
      const WorkerOptions& options, const StopSignal& stop, Notices& notices);

  // Works until stopped, with a lease for each thread. Fails only for what
  // waiting cannot cure. Without a coordinator, it plays on with its last net
  // until its spool is full.
  absl::Status Run();

  // Does one lease with all threads, and delivers it whole or not at all. For
  // --lockstep.
  absl::Status TakeTurn();

 private:
  Worker(const WorkerOptions& options, const StopSignal& stop, Notices& notices,
         std::unique_ptr<Spool> spool);

  bool stopping() const { return stop_.requested() || failed_.requested(); }
  absl::Status WorkUntilStopped();
  void Pause(const absl::Status& reason);
  absl::Status PlayAlone(proto::Lease& lease, absl::Duration time);
  void UploadUntil(const StopSignal& done);
  absl::Status DeliverAll();

  // Each returns the request for the next lease.
  absl::StatusOr<proto::LeaseRequest> Fulfil(const proto::Lease& lease,
                                             int threads);
  absl::StatusOr<proto::LeaseRequest> SelfPlay(const proto::Lease& lease,
                                               const VariantPtr& variant,
                                               int threads);
  absl::StatusOr<proto::LeaseRequest> Match(const proto::Lease& lease,
                                            const VariantPtr& variant,
                                            int threads);
  absl::StatusOr<proto::LeaseRequest> LabJob(const proto::NamedJob& named);

  // Notes in `request` what they took.
  absl::StatusOr<proto::GameBatch> PlayGames(const proto::Lease& lease,
                                             const VariantPtr& variant,
                                             int threads,
                                             proto::LeaseRequest& request);
  absl::Status PlayForLab(const proto::NamedJob& named,
                          proto::FinishedJob& finished);

  const WorkerOptions options_;
  const StopSignal& stop_;
  StopSignal failed_;
  bool takes_turns_ = false;
  Notices& notices_;
  const std::string name_ = UniqueName();
  const std::unique_ptr<CoordinatorApi> coordinator_;
  const std::unique_ptr<Spool> spool_;
  NetCache cache_;
  Uploader uploader_;
};

}  // namespace wildzero
