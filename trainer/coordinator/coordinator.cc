#include "trainer/coordinator/coordinator.h"

#include <algorithm>
#include <utility>

#include "absl/time/clock.h"
#include "engine/util/disk_errors.h"
#include "engine/util/status.h"
#include "trainer/coordinator/first_net.h"

namespace wildzero {
namespace {

constexpr absl::Duration kShortestCall = absl::Seconds(10);
constexpr absl::Duration kSaveInterval = absl::Seconds(3);
constexpr absl::Duration kTimeToClose = absl::Milliseconds(300);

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

double Coordinator::Progress() const {
  return budget_.Progress(TimeSpent(), StoredPositions());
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
