// Has a cluster's workers play the self-play games of a run that trains here.
#pragma once

#include "absl/synchronization/mutex.h"
#include "engine/nn/net.h"
#include "engine/util/threads.h"
#include "proto/rpc/clients.h"

namespace wildzero {

// Thread-safe.
class RemoteSelfPlay {
 public:
  // `cluster` must outlive it.
  explicit RemoteSelfPlay(CoordinatorApi& cluster) : cluster_(cluster) {}

  // Enough to keep the cluster's workers busy.
  absl::StatusOr<int> LeasesAtOnce();

  // Waits for the lease's games, and returns none if stopped. `net` is the
  // lease's. The trainer checks the games, as it does any worker's.
  absl::StatusOr<proto::GameBatch> Play(const proto::Lease& lease,
                                        const NetPtr& net,
                                        const StopSignal& stop);

 private:
  absl::StatusOr<proto::GamesReply> Ask(proto::GamesRequest request,
                                        const NetPtr& net);

  CoordinatorApi& cluster_;
  absl::Mutex mutex_;
};

}  // namespace wildzero
