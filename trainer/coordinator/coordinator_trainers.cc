// What the coordinator tells its trainers: which variant to train, and when to
// publish, keep or widen a net.
#include <algorithm>

#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "trainer/coordinator/coordinator.h"
#include "trainer/coordinator/scale.h"

namespace wildzero {
namespace {

constexpr absl::Duration kTrainerTimeout = absl::Seconds(3);
constexpr double kLongestRatingInterval = 3600;

}  // namespace

bool Coordinator::HasTrainer(const Track& track) const {
  return !track.trainer.empty() &&
         (budget_.lockstep ||
          clock_.Elapsed() - track.trainer_seen < kTrainerTimeout);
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

}  // namespace wildzero
