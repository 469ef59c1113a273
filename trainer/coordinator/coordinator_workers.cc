// What the coordinator tells its workers: which games to play, and with which
// nets.
#include <algorithm>
#include <cmath>

#include "engine/util/status.h"
#include "engine/util/text.h"
#include "trainer/coordinator/coordinator.h"
#include "trainer/coordinator/scale.h"

namespace wildzero {
namespace {

// A lease id is the coordinator's start, the lease's number and room for the
// games or parts within it.
constexpr int kLeaseBits = 10;
constexpr int kStartShift = 44;
// Marks one that is instead a hash.
constexpr int kHashedBit = 62;

constexpr int64_t kUsualGameLength = 100;

}  // namespace

// An id seeds the lease's games, so in lockstep it follows from what is stored.
uint64_t Coordinator::NewLeaseId(const Track& track, bool for_match) {
  if (!budget_.lockstep)
    return uint64_t{record_.starts()} << kStartShift | ++leases_ << kLeaseBits;
  const proto::VariantRecord& stored = track.record;
  uint64_t hash =
      for_match ? SubSeed(~stored.nets().rbegin()->steps(), stored.nets_size())
                : SubSeed(stored.counts().games(), stored.counts().positions());
  for (const char letter : stored.variant().name())
    hash = SubSeed(hash, letter);
  return uint64_t{1} << kHashedBit | hash >> (64 - kHashedBit + kLeaseBits)
                                                 << kLeaseBits;
}

int Coordinator::Simulations(const Track& track) const {
  if (const int fixed = config_.self_play().simulations(); fixed > 0)
    return fixed;
  return static_cast<int>(
      std::lround(SimulationsFor(config_, track.record, Progress()) *
                  track.flow.surplus()));
}

bool Coordinator::LeaseMatch(Track& track, proto::Lease& lease) {
  const proto::RatingConfig& rating = config_.rating();
  if (track.ladder.AwaitsMatch())
    track.ladder.BeginMatch(rating.games(), NewLeaseId(track, true));
  if (track.ladder.match() == nullptr) return false;
  const std::optional<RatingMatch::Part> part = track.ladder.match()->Lease(
      clock_.Elapsed(), absl::Seconds(rating.lease_seconds()));
  if (!part) return false;
  lease.set_id(part->lease);
  lease.set_games(part->games);
  proto::MatchJob& job = *lease.mutable_match();
  const auto [challenger, holder] = track.ladder.Contestants();
  job.add_nets(challenger);
  job.add_nets(holder);
  job.set_nodes(RatingNodesFor(rating, track.record.counts().games(),
                               Simulations(track)));
  job.set_max_plies(config_.self_play().max_plies());
  *job.mutable_search() = config_.search();
  return true;
}

bool Coordinator::WantsGames(const Track& track) const {
  const bool flooded =
      HasTrainer(track) &&
      FlowControl::Floods(config_, track.record.counts().backlog());
  return !track.ladder.newest().empty() && !flooded &&
         !budget_.IsSpent(TimeSpent(), StoredPositions());
}

// A variant earns no credit for the time that it could not take games. In
// lockstep, only what is stored counts.
Coordinator::Track* Coordinator::NextToWantGames() {
  if (TrackHoldingUpTheStart() != nullptr) return nullptr;
  Track* next = nullptr;
  for (Track& track : tracks_) {
    const auto stored = static_cast<double>(track.record.counts().positions());
    track.served = budget_.lockstep ? stored / track.record.weight()
                                    : std::max(track.served, served_);
    if (WantsGames(track) && (next == nullptr || track.served < next->served))
      next = &track;
  }
  return next;
}

// A lost lease of self-play needs no replay: the next is as good.
void Coordinator::LeaseSelfPlay(Track& track, proto::Lease& lease) {
  const proto::TrainingCounts& counts = track.record.counts();
  int64_t positions = track.flow.LeasePositions(config_, workers_.threads());
  if (budget_.positions > 0)
    positions = std::min(positions, budget_.positions - StoredPositions());
  const int64_t length = std::max<int64_t>(
      (counts.positions() + kUsualGameLength) / (counts.games() + 1), 1);
  lease.set_id(NewLeaseId(track, false));
  lease.set_games(static_cast<int>(
      std::clamp<int64_t>(positions / length, config_.self_play().least_games(),
                          kMostGamesPerLease)));
  served_ = track.served;
  track.served +=
      static_cast<double>(lease.games() * length) / track.record.weight();
  proto::SelfPlayJob& job = *lease.mutable_self_play();
  job.set_net(track.ladder.StandIn().value_or(track.ladder.newest()));
  *job.mutable_config() = config_.self_play();
  job.mutable_config()->set_simulations(Simulations(track));
}

absl::Status Coordinator::TakeResult(const proto::LeaseRequest& request) {
  workers_.Note(request.worker(), request.threads(), clock_.Elapsed());
  training_clock_.workers.Note(request.worker(), clock_.Elapsed());
  stretch_.Note(request.worker(), request.process());
  if (request.has_finished_job()) lab_jobs_.Finish(request.finished_job());
  if (std::isfinite(request.seconds())) {
    evaluations_ += static_cast<double>(request.evaluations());
    self_play_seconds_ += request.seconds();
  }
  for (Track& track : tracks_) {
    RatingMatch* match = track.ladder.match();
    if (match == nullptr || !request.has_finished_match()) continue;
    match->Finish(request.finished_lease(), request.finished_match());
    if (!match->done()) continue;
    track.ladder.ConcludeMatch();
    RETURN_IF_ERROR(Save());
  }
  return absl::OkStatus();
}

absl::StatusOr<proto::Lease> Coordinator::GetLease(
    const proto::LeaseRequest& request) {
  const absl::MutexLock lock(mutex_);
  proto::Lease lease;
  lease.set_run_ended(time_at_end_.has_value());
  if (request.only_asking() || lease.run_ended()) return lease;
  RETURN_IF_ERROR(ForClient(TakeResult(request)));
  if (const proto::NamedJob* job = lab_jobs_.Lease(
          clock_.Elapsed(), absl::Seconds(config_.rating().lease_seconds()))) {
    *lease.mutable_lab() = *job;
    return lease;
  }
  const auto rated = std::ranges::find_if(
      tracks_, [&](Track& track) { return LeaseMatch(track, lease); });
  Track* track = rated == tracks_.end() ? NextToWantGames() : &*rated;
  if (track == nullptr) {
    lease.set_retry_milliseconds(
        FlowControl::RetryMilliseconds(workers_.threads()));
    return lease;
  }
  if (!lease.has_match()) LeaseSelfPlay(*track, lease);
  lease.set_run_id(record_.id());
  lease.set_seed(SubSeed(config_.seed(), lease.id()));
  *lease.mutable_variant() = track->record.variant();
  return lease;
}

std::shared_ptr<const std::string> Coordinator::FindNet(
    const std::string& hash) {
  const absl::MutexLock lock(mutex_);
  for (const Track& track : tracks_) {
    if (auto content = track.ladder.Find(hash)) return content;
  }
  return lab_jobs_.FindNet(hash);
}

absl::StatusOr<proto::NetFile> Coordinator::GetNet(
    const proto::NetRequest& request) {
  const std::shared_ptr<const std::string> content = FindNet(request.hash());
  if (content == nullptr)
    return absl::NotFoundError("there is no net " + Quote(request.hash()));
  proto::NetFile file;
  file.set_content(*content);
  return file;
}

absl::StatusOr<proto::GamesReply> Coordinator::PlayGames(
    const proto::GamesRequest& request) {
  const absl::MutexLock lock(mutex_);
  return lab_jobs_.Ask(request, clock_.Elapsed());
}

}  // namespace wildzero
