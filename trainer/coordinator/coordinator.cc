#include "trainer/coordinator/coordinator.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/time/clock.h"
#include "engine/util/disk_errors.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "trainer/coordinator/first_net.h"
#include "trainer/coordinator/scale.h"

namespace wildzero {
namespace {

constexpr absl::Duration kTrainerTimeout = absl::Seconds(3);
constexpr absl::Duration kShortestCall = absl::Seconds(10);

constexpr absl::Duration kSaveInterval = absl::Seconds(3);
constexpr absl::Duration kTimeToClose = absl::Milliseconds(300);
constexpr double kLongestRatingInterval = 3600;

// A lease id is the coordinator's start, the lease's number and room for the
// games or parts within it.
constexpr int kLeaseBits = 10;
constexpr int kStartShift = 44;
// Marks one that is instead a hash.
constexpr int kHashedBit = 62;

constexpr int64_t kUsualGameLength = 100;

absl::Duration TimeForCall(const RunPlan& plan,
                           const proto::RunRecord& record) {
  return std::min(
      plan.time,
      std::max(plan.total_time - absl::Seconds(record.seconds_trained()),
               kShortestCall));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Coordinator>> Coordinator::Open(
    const RunPlan& plan, Timing timing, Notices* notices) {
  // Once before anything is made, and again once nobody else can change it.
  ASSIGN_OR_RETURN(const proto::RunRecord planned, PlanRecord(plan));
  ASSIGN_OR_RETURN(const auto first_nets, FirstNets(plan, planned));
  ASSIGN_OR_RETURN(File lock,
                   LockDirectory(RunDirectory(plan.directory).Coordinator()));
  ASSIGN_OR_RETURN(proto::RunRecord record, PlanRecord(plan));
  record.set_starts(record.starts() + 1);
  record.clear_stopped();
  std::unique_ptr<Coordinator> coordinator(
      new Coordinator(plan, timing, std::move(lock), std::move(record)));
  Notices unheard;
  for (Track& track : coordinator->tracks_) {
    RETURN_IF_ERROR(track.ladder.ForgetDamagedNets(
        notices != nullptr ? *notices : unheard));
    if (coordinator->budget_.IsRepeatable()) track.ladder.ForgetNetOfStop();
    const auto first = first_nets.find(track.record.variant().name());
    if (first != first_nets.end())
      RETURN_IF_ERROR(track.ladder.KeepFirst(*first->second));
  }
  RETURN_IF_ERROR(coordinator->Save());
  return coordinator;
}

Coordinator::Coordinator(const RunPlan& plan, Timing timing, File lock,
                         proto::RunRecord record)
    : directory_(plan.directory),
      lock_(std::move(lock)),
      timing_(timing),
      record_(std::move(record)),
      budget_{TimeForCall(plan, record_),
              absl::Seconds(record_.seconds_trained()), plan.positions,
              config_.training().open_run_positions(), plan.lockstep},
      own_schedule_(plan.own_schedule) {
  for (proto::VariantRecord& stored : *record_.mutable_variants()) {
    if (std::ranges::count(plan.variants, stored.variant().name(),
                           &Variant::name) == 0)
      continue;
    tracks_.push_back({stored, Ladder(directory_, stored), "", "", {}});
  }
}

bool Coordinator::HasTrainer(const Track& track) const {
  return !track.trainer.empty() &&
         (budget_.lockstep ||
          clock_.Elapsed() - track.trainer_seen < kTrainerTimeout);
}

// The variants share one budget, so none may start on it before the others.
const Coordinator::Track* Coordinator::TrackHoldingUpTheStart() const {
  if (budget_.time == absl::InfiniteDuration()) return nullptr;
  const auto late = std::ranges::find_if(
      tracks_, [](const Track& track) { return track.trainer.empty(); });
  return late == tracks_.end() ? nullptr : &*late;
}

absl::Duration Coordinator::TimeSpent() const {
  if (time_at_end_) return *time_at_end_;
  return timing_ == Timing::kWholeCall
             ? clock_.Elapsed()
             : training_clock_.Elapsed(clock_.Elapsed());
}

std::string Coordinator::AwaitedRoles() {
  const absl::MutexLock lock(mutex_);
  std::string roles;
  if (const Track* late = TrackHoldingUpTheStart()) {
    roles = "a trainer of " + late->record.variant().name();
  } else if (!training_clock_.trainers.IsPresent(clock_.Elapsed())) {
    roles = "a trainer";
  }
  if (!training_clock_.workers.IsPresent(clock_.Elapsed()))
    roles += roles.empty() ? "a worker" : " and a worker";
  return roles;
}

bool Coordinator::TimeIsUp() const {
  return TimeSpent() >= budget_.time - kTimeToClose;
}

int64_t Coordinator::StoredPositions() const {
  int64_t positions = 0;
  for (const proto::VariantRecord& stored : record_.variants()) {
    if (!own_schedule_ || &stored == &tracks_[0].record)
      positions += stored.counts().positions();
  }
  return positions;
}

double Coordinator::SecondsTrained() const {
  return absl::ToDoubleSeconds(budget_.earlier + TimeSpent());
}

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

double Coordinator::Progress() const {
  return budget_.Progress(TimeSpent(), StoredPositions());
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

absl::StatusOr<proto::GamesReply> Coordinator::PlayGames(
    const proto::GamesRequest& request) {
  const absl::MutexLock lock(mutex_);
  return lab_jobs_.Ask(request, clock_.Elapsed());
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

absl::StatusOr<proto::Assignment> Coordinator::Enlist(
    const proto::EnlistRequest& request) {
  const absl::MutexLock lock(mutex_);
  std::vector<std::string> names;
  for (const Track& track : tracks_)
    names.push_back(track.record.variant().name());
  const bool exact = std::ranges::count(names, request.variant()) > 0;
  bool known = false;
  for (Track& track : tracks_) {
    const proto::Variant& spec = track.record.variant();
    const bool wanted =
        exact ? spec.name() == request.variant()
              : request.variant().empty() || AnswersTo(spec, request.variant());
    known |= wanted;
    if (!wanted || (HasTrainer(track) && track.trainer != request.trainer()))
      continue;
    track.trainer = request.trainer();
    track.trainer_seen = clock_.Elapsed();
    proto::Assignment assignment;
    assignment.set_run_id(record_.id());
    *assignment.mutable_variant() = spec;
    *assignment.mutable_config() = config_;
    if (!track.record.has_initial_net()) return assignment;
    // Once it has trained, the trainer has a checkpoint to go on from.
    const absl::StatusOr<std::string> first = track.ladder.ReadFirst();
    if (first.ok()) assignment.set_initial_net(*first);
    if (track.record.counts().steps() == 0) RETURN_IF_ERROR(first.status());
    return assignment;
  }
  if (known) return absl::UnavailableError("there is a trainer already");
  return BadInput("the run has no variant ", Quote(request.variant()),
                  SuggestName(request.variant(), names));
}

bool Coordinator::WantsNetToKeep(const Track& track) const {
  const proto::KeptNet last = track.record.nets().empty()
                                  ? proto::KeptNet()
                                  : *track.record.nets().rbegin();
  const proto::TrainingCounts& counts = track.record.counts();
  if (counts.steps() == last.steps() || !track.ladder.Settled()) return false;
  const proto::RatingConfig& rating = config_.rating();
  if (budget_.lockstep) {
    return static_cast<double>(counts.positions() - last.positions()) >=
           std::max<double>(
               rating.interval_positions(),
               rating.interval_share() * static_cast<double>(last.positions()));
  }
  const double interval = std::max<double>(
      rating.interval_seconds(),
      std::min(rating.interval_share() * last.seconds_trained(),
               kLongestRatingInterval));
  // The last net comes soon enough.
  const bool near_end =
      budget_.TrainingTime() - TimeSpent() < absl::Seconds(interval / 6);
  return !near_end && SecondsTrained() - last.seconds_trained() >= interval;
}

absl::Status Coordinator::TakeNets(const proto::TrainerReport& report,
                                   Track& track) {
  if (report.has_newest_net()) track.ladder.Publish(report.newest_net());
  if (!report.has_net_to_keep()) return absl::OkStatus();
  RETURN_IF_ERROR(track.ladder.Keep(report.net_to_keep(), SecondsTrained(),
                                    report.stopping()));
  return Save();
}

absl::StatusOr<proto::Guidance> Coordinator::Report(
    const proto::TrainerReport& report) {
  const absl::MutexLock lock(mutex_);
  const auto track = std::ranges::find_if(tracks_, [&](const Track& t) {
    return t.record.variant().name() == report.variant();
  });
  if (report.run_id() != record_.id() || track == tracks_.end()) {
    return absl::FailedPreconditionError(
        "it serves another run, or other variants");
  }
  if (HasTrainer(*track) && track->trainer != report.trainer()) {
    return absl::UnavailableError(report.variant() + " has another trainer");
  }
  track->trainer = report.trainer();
  track->trainer_address = report.address();
  track->trainer_seen = clock_.Elapsed();
  *track->record.mutable_counts() = report.counts();
  stretch_.Note(report.trainer(), report.process());
  if (TrackHoldingUpTheStart() == nullptr)
    training_clock_.trainers.Note(report.trainer(), clock_.Elapsed());
  RETURN_IF_ERROR(ForClient(TakeNets(report, *track)));

  if (!budget_.lockstep)
    track->flow.Observe(config_, report.counts().backlog());
  proto::Guidance guidance = GuidanceFor(*track);
  track->finished = report.finished() && guidance.finish();
  return guidance;
}

proto::Guidance Coordinator::GuidanceFor(const Track& track) {
  proto::Guidance guidance;
  if (!budget_.lockstep) {
    const double sending = FlowControl::PublishSeconds(
        config_, track.ladder.newest_bytes() * tracks_.size(),
        workers_.Count(clock_.Elapsed()));
    guidance.set_publish_seconds(
        std::max(sending, PublishSecondsFor(SecondsTrained())));
  }
  guidance.set_progress(Progress());
  const int64_t positions = track.record.counts().positions();
  guidance.set_width(
      WidthFor(config_.net(), positions,
               budget_.PositionsLeft(positions, guidance.progress())));
  guidance.set_needs_newest_net(track.ladder.newest().empty());
  if (const auto hash = track.ladder.StandIn()) guidance.set_stand_in(*hash);
  guidance.set_finish(budget_.IsSpent(TimeSpent(), StoredPositions()));
  guidance.set_catch_up(budget_.PositionsAreSpent(StoredPositions()));
  guidance.set_wants_net_to_keep(!guidance.finish() && WantsNetToKeep(track));
  guidance.set_run_ended(time_at_end_.has_value());
  return guidance;
}

absl::StatusOr<proto::RunStatus> Coordinator::GetStatus(
    const proto::StatusRequest& /*request*/) {
  const absl::MutexLock lock(mutex_);
  return Status();
}

proto::RunStatus Coordinator::Status() {
  proto::RunStatus status;
  status.set_run_id(record_.id());
  status.set_live(!record_.stopped());
  status.set_seconds_trained(SecondsTrained());
  status.set_workers(workers_.Count(clock_.Elapsed()));
  status.set_worker_threads(workers_.threads());
  *status.mutable_stretches() = record_.stretches();
  if (self_play_seconds_ > 0)
    status.set_evaluations_per_second(evaluations_ / self_play_seconds_);
  for (const Track& track : tracks_) {
    proto::VariantStatus& variant = *status.add_variants() =
        StatusOf(track.record);
    if (!track.trainer_address.empty())
      variant.set_trainer_address(track.trainer_address);
    variant.set_newest_net(track.ladder.newest());
    variant.set_simulations(Simulations(track));
  }
  return status;
}

absl::Status Coordinator::Save() {
  since_save_.Restart();
  record_.set_seconds_trained(SecondsTrained());
  record_.set_workers(workers_.Count(clock_.Elapsed()));
  record_.set_unix_seconds(absl::ToUnixSeconds(absl::Now()));
  stretch_.Update();
  return directory_.WriteRecord(record_);
}

absl::Status Coordinator::ForClient(const absl::Status& written) {
  if (written.ok()) return written;
  if (IsLastingWriteError(written)) write_failure_.Update(written);
  return absl::UnavailableError(written.message());
}

absl::Status Coordinator::Tick() {
  const absl::MutexLock lock(mutex_);
  RETURN_IF_ERROR(write_failure_);
  const bool due = since_save_.Elapsed() > kSaveInterval ||
                   workers_.Count(clock_.Elapsed()) != record_.workers();
  if (due) RETURN_IF_ERROR(Save());
  return journal_.Note(Status(), /*last=*/false);
}

bool Coordinator::Done() {
  const absl::MutexLock lock(mutex_);
  return TimeIsUp() || std::ranges::all_of(tracks_, [](const Track& track) {
           return track.finished && track.ladder.Settled();
         });
}

double Coordinator::ShareSpent() {
  const absl::MutexLock lock(mutex_);
  const double by_time = absl::FDivDuration(TimeSpent(), budget_.time);
  const double by_positions = budget_.positions == 0
                                  ? 0
                                  : static_cast<double>(StoredPositions()) /
                                        static_cast<double>(budget_.positions);
  return std::min(std::max(by_time, by_positions), 1.0);
}

void Coordinator::AnnounceEnd() {
  const absl::MutexLock lock(mutex_);
  time_at_end_ = TimeSpent();
}

absl::Status Coordinator::Close() {
  const absl::MutexLock lock(mutex_);
  if (TimeIsUp() && !budget_.IsRepeatable()) {
    for (Track& track : tracks_) track.ladder.ConcludeMatch();
  }
  const absl::Status noted = journal_.Note(Status(), /*last=*/true);
  workers_ = {};
  record_.set_stopped(true);
  RETURN_IF_ERROR(Save());
  RETURN_IF_ERROR(write_failure_);
  return noted;
}

}  // namespace wildzero
