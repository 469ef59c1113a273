// All three roles in one process, talking over gRPC on loopback.
#pragma once

#include <functional>

#include "engine/util/notices.h"
#include "engine/util/threads.h"
#include "selfplay/worker/worker.h"
#include "trainer/coordinator/coordinator.h"

namespace wildzero {

struct LocalRunOptions {
  RunPlan plan;
  int threads = 1;
  // May be null. Called several times a second, on the calling thread.
  std::function<void(const proto::RunStatus&, double progress)> observer;
  // If set, it does the self-play, with this many leases at once.
  RemoteGames remote_games = nullptr;
  int remote_leases = 1;
};

// Runs until the plan's budget is spent or `stop` is requested, and returns the
// state in which it left the run.
absl::StatusOr<proto::RunStatus> RunLocally(const LocalRunOptions& options,
                                            const StopSignal& stop,
                                            Notices& notices);

}  // namespace wildzero
