#include "tools/lab/remote_self_play.h"

#include <algorithm>

#include "engine/util/checksum.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr absl::Duration kPollInterval = absl::Milliseconds(40);
// One is played while the other travels.
constexpr int64_t kLeasesPerThread = 2;
constexpr int64_t kFewestLeases = 4;
constexpr int64_t kMostLeases = 256;

}  // namespace

absl::StatusOr<int> RemoteSelfPlay::LeasesAtOnce() {
  ASSIGN_OR_RETURN(const proto::RunStatus status, cluster_.GetStatus({}));
  return std::clamp(kLeasesPerThread * status.worker_threads(), kFewestLeases,
                    kMostLeases);
}

// One at a time, so that a new net is sent once.
absl::StatusOr<proto::GamesReply> RemoteSelfPlay::Ask(
    proto::GamesRequest request, const NetPtr& net) {
  const absl::MutexLock lock(mutex_);
  ASSIGN_OR_RETURN(proto::GamesReply reply, cluster_.PlayGames(request));
  if (reply.missing_nets().empty() || net == nullptr) return reply;
  request.add_nets(net->Bytes());
  return cluster_.PlayGames(request);
}

absl::StatusOr<proto::GameBatch> RemoteSelfPlay::Play(const proto::Lease& lease,
                                                      const NetPtr& net,
                                                      const StopSignal& stop) {
  proto::GamesRequest request;
  proto::NamedJob& job = *request.add_jobs();
  *job.mutable_self_play() = lease;
  job.set_id(Sha256(lease.SerializeAsString()));
  for (; !stop.requested(); stop.Sleep(kPollInterval)) {
    ASSIGN_OR_RETURN(const proto::GamesReply reply, Ask(request, net));
    if (reply.finished().empty()) continue;
    const proto::FinishedJob& finished = reply.finished(0);
    if (finished.has_error())
      return BadInput("a worker could not play the games: ", finished.error());
    return finished.batch();
  }
  return proto::GameBatch();
}

}  // namespace wildzero
