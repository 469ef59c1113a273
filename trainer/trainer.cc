#include "trainer/trainer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/util/checksum.h"
#include "engine/util/disk_errors.h"
#include "engine/util/status.h"
#include "engine/variants/catalog.h"
#include "engine/variants/rules_compiler.h"
#include "engine/variants/variant_compiler.h"
#include "trainer/coordinator/stretch.h"
#include "trainer/learner/run_encoder.h"
#include "trainer/store/checkpoints.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

constexpr absl::Duration kHeartbeat = absl::Milliseconds(200);
constexpr absl::Duration kIdlePause = absl::Milliseconds(10);
constexpr absl::Duration kHeldOutInterval = absl::Seconds(2);
// For the workers to learn that the run has ended, and deliver what they have.
constexpr absl::Duration kLastDeliveries = absl::Seconds(2);

}  // namespace

Trainer::Trainer(TrainerOptions options, const StopSignal& stop,
                 Notices& notices)
    : options_(std::move(options)),
      stop_(stop),
      notices_(notices),
      coordinator_(
          ConnectToCoordinator(options_.coordinator, options_.security)),
      process_(ThisProcess("trainer", options_.threads)) {}

absl::StatusOr<std::unique_ptr<Trainer>> Trainer::Start(
    const TrainerOptions& options, const StopSignal& stop, Notices& notices) {
  RETURN_IF_ERROR(CheckMayConnect(options.coordinator, options.security));
  if (!options.advertise.empty())
    RETURN_IF_ERROR(CheckAddress(options.advertise));
  std::unique_ptr<Trainer> trainer(new Trainer(options, stop, notices));
  const auto accept = [self =
                           trainer.get()](const proto::UploadRequest& request)
      -> absl::StatusOr<proto::UploadReply> {
    Intake* intake = self->open_intake_;
    if (intake == nullptr)
      return absl::UnavailableError("the trainer is starting");
    return intake->Accept(request);
  };
  ASSIGN_OR_RETURN(trainer->server_,
                   ServeTrainer(options.listen, options.security, accept));
  ASSIGN_OR_RETURN(const std::string variant, trainer->ClaimOwnDirectory());
  ASSIGN_OR_RETURN(const proto::Assignment assignment,
                   trainer->Enlist(variant));
  RETURN_IF_ERROR(trainer->OpenDirectory(assignment));
  RETURN_IF_ERROR(trainer->Resume(assignment));
  trainer->open_intake_ = trainer->intake_.get();
  return trainer;
}

// Returns the variant to ask the coordinator for.
absl::StatusOr<std::string> Trainer::ClaimOwnDirectory() {
  absl::Status in_use;
  for (const Path& directory :
       ListDirectory(RunDirectory(options_.run).Trainers())) {
    if (!HasTrainerRecord(directory)) continue;
    ASSIGN_OR_RETURN(const proto::TrainerRecord record,
                     ReadTrainerRecord(directory));
    if (!options_.variant.empty() &&
        !AnswersTo(record.variant(), options_.variant))
      continue;
    absl::StatusOr<File> lock = LockDirectory(directory);
    if (lock.ok()) {
      lock_ = *std::move(lock);
      return record.variant().name();
    }
    if (!absl::IsFailedPrecondition(lock.status())) return lock.status();
    in_use = lock.status();
  }
  // Unless the run has other variants, there is nothing for a second trainer.
  const absl::StatusOr<proto::RunStatus> run = coordinator_->GetStatus({});
  if (!options_.variant.empty() || !run.ok() || run->variants_size() == 1)
    RETURN_IF_ERROR(in_use);
  return options_.variant;
}

absl::StatusOr<proto::Assignment> Trainer::Enlist(const std::string& variant) {
  proto::EnlistRequest request;
  request.set_trainer(name_);
  request.set_variant(variant);
  while (!stop_.requested()) {
    absl::StatusOr<proto::Assignment> assignment =
        coordinator_->Enlist(request);
    if (assignment.ok() || !IsRetryable(assignment.status())) return assignment;
    notices_.Say("enlist",
                 absl::StrCat("waiting: ", assignment.status().message()));
    stop_.Sleep(kHeartbeat);
  }
  return absl::CancelledError("stopped");
}

absl::Status Trainer::OpenDirectory(const proto::Assignment& assignment) {
  ASSIGN_OR_RETURN(variant_, CompileVariant(assignment.variant()));
  run_id_ = assignment.run_id();
  directory_ = RunDirectory(options_.run).Trainers() / variant_->name();
  if (!lock_.has_value()) {
    ASSIGN_OR_RETURN(lock_, LockDirectory(directory_));
  }
  proto::TrainerRecord record;
  if (HasTrainerRecord(directory_)) {
    ASSIGN_OR_RETURN(record, ReadTrainerRecord(directory_));
    if (record.run_id() == run_id_ &&
        Fingerprint(record.variant()) == variant_->fingerprint()) {
      return absl::OkStatus();
    }
    return BadInput(directory_.string(),
                    " belongs to another run; choose another --run");
  }
  record.set_run_id(run_id_);
  *record.mutable_variant() = variant_->spec();
  return WriteTrainerRecord(directory_, record);
}

absl::Status Trainer::Resume(const proto::Assignment& assignment) {
  config_ = assignment.config().training();
  storage_ = assignment.config().storage();
  ASSIGN_OR_RETURN(const std::optional<proto::Checkpoint> checkpoint,
                   LoadCheckpoint(directory_, notices_));
  ASSIGN_OR_RETURN(
      const Encoder encoder,
      EncoderOfRun(variant_->rules(), assignment.config().net(), checkpoint));
  Trainee::Start start{variant_, encoder, assignment.config(), nullptr,
                       options_.threads};
  if (checkpoint) {
    start.module = checkpoint->module();
  } else if (assignment.has_initial_net()) {
    ASSIGN_OR_RETURN(start.initial,
                     Net::Parse(assignment.initial_net(), variant_));
  }
  ASSIGN_OR_RETURN(std::unique_ptr<Trainee> trainee, Trainee::Create(start));
  learner_ = std::make_unique<Learner>(assignment.config(), std::move(trainee));
  if (start.initial != nullptr) learner_->SkipYouth();
  if (checkpoint) {
    RETURN_IF_ERROR(In(directory_.string(), learner_->Restore(*checkpoint)));
    at_checkpoint_ = StepCounts();
  }
  guidance_.set_needs_newest_net(true);
  ASSIGN_OR_RETURN(std::unique_ptr<GameStore> store,
                   GameStore::Open(directory_, storage_));
  intake_ = std::make_unique<Intake>(assignment, variant_, std::move(store),
                                     *learner_, options_.threads);
  RETURN_IF_ERROR(intake_->Reload(notices_));
  // Saved at once, so that a crash cannot lose the weights of --init.
  return SaveCheckpointNow();
}

bool Trainer::PublishIsDue() const {
  return learner_->positions_since_net() >= config_.publish_positions() &&
         since_publish_.Seconds() >= guidance_.publish_seconds();
}

// The schedule is unknown until the coordinator has answered once.
bool Trainer::MayStep() const {
  return guidance_.has_progress() && !finished_ && !stop_.requested() &&
         learner_->StepIsDue();
}

void Trainer::TrainFor(absl::Duration time) {
  const absl::Duration cpu_before = ThreadCpuTime();
  const bool timed = time != absl::InfiniteDuration();
  if (MayStep()) learner_->GrowTo(guidance_.width());
  for (const Stopwatch busy;
       MayStep() && busy.Elapsed() < time && !(timed && PublishIsDue());) {
    learner_->Step(guidance_.progress());
    ++steps_here_;
  }
  training_time_ += ThreadCpuTime() - cpu_before;
}

proto::TrainingCounts Trainer::Counts() {
  if (since_held_out_.Elapsed() > kHeldOutInterval) {
    since_held_out_.Restart();
    held_out_losses_ = learner_->HeldOutLosses();
  }
  proto::TrainingCounts counts = intake_->counts();
  counts.set_steps(learner_->steps());
  counts.set_width(learner_->width());
  counts.set_backlog(std::llround(learner_->Backlog()));
  counts.set_value_loss(learner_->training_losses().value);
  counts.set_policy_loss(learner_->training_losses().policy);
  counts.set_held_out_value_loss(held_out_losses_.value);
  counts.set_held_out_policy_loss(held_out_losses_.policy);
  if (steps_here_ > 0) {
    counts.set_samples_per_second(
        static_cast<double>(steps_here_ * config_.batch_size()) /
        absl::ToDoubleSeconds(training_time_ + intake_->decoding_time()));
  }
  return counts;
}

absl::Status Trainer::Report(Keep keep) {
  proto::TrainerReport report;
  report.set_trainer(name_);
  report.set_run_id(run_id_);
  report.set_variant(variant_->name());
  report.set_address(PublicAddress(address(), options_.advertise));
  *report.mutable_process() = process_;
  *report.mutable_counts() = Counts();
  if (!std::isfinite(report.counts().value_loss() +
                     report.counts().policy_loss())) {
    return BadInput(
        "training has diverged; resume with a lower training.learning_rate");
  }
  // The average is always the newest net, so a checkpoint holds that too.
  const bool is_new = keep != Keep::kNone || PublishIsDue();
  if (is_new || guidance_.needs_newest_net()) {
    since_publish_.Restart();
    report.set_newest_net(is_new ? learner_->AveragedNet()
                                 : learner_->LastAveragedNet());
    RETURN_IF_ERROR(intake_->AllowNet(Sha256(report.newest_net())));
    RETURN_IF_ERROR(intake_->NoteSteps(learner_->steps()));
  }
  if (keep != Keep::kNone) report.set_net_to_keep(report.newest_net());
  report.set_stopping(keep == Keep::kAtStop);
  report.set_finished(finished_ || (keep != Keep::kNone && guidance_.finish()));
  // If this fails, the next answer will say whether a net is still wanted.
  guidance_.clear_needs_newest_net();
  const std::string stand_in = guidance_.stand_in();
  ASSIGN_OR_RETURN(guidance_, coordinator_->Report(report));
  finished_ = report.finished() && guidance_.finish();
  if (!guidance_.has_stand_in() || guidance_.stand_in() == stand_in)
    return absl::OkStatus();
  return intake_->AllowNet(guidance_.stand_in());
}

absl::Status Trainer::ReportAndObey() {
  RETURN_IF_ERROR(Report(Keep::kNone));
  const bool finishing = guidance_.finish() && !finished_;
  if (finishing && guidance_.catch_up()) TrainFor(absl::InfiniteDuration());
  if (finishing || guidance_.wants_net_to_keep())
    RETURN_IF_ERROR(Report(Keep::kAsAsked));
  if (finishing ||
      since_checkpoint_.Seconds() >= config_.checkpoint_seconds()) {
    return SaveCheckpointNow();
  }
  return absl::OkStatus();
}

std::pair<int64_t, int64_t> Trainer::StepCounts() const {
  return {learner_->steps(), learner_->steps_averaged()};
}

absl::Status Trainer::SaveCheckpointNow() {
  since_checkpoint_.Restart();
  if (StepCounts() == at_checkpoint_) return absl::OkStatus();
  if (!std::isfinite(learner_->training_losses().value))
    return absl::OkStatus();
  RETURN_IF_ERROR(
      SaveCheckpoint(directory_, learner_->Save(), storage_.checkpoints()));
  at_checkpoint_ = StepCounts();
  return intake_->NoteSteps(learner_->steps());
}

absl::Status Trainer::Run() {
  for (Stopwatch since_report; !stop_.requested();) {
    if (guidance_.run_ended() && !options_.stays) {
      notices_.Say("end", "the run has ended");
      stop_.Sleep(kLastDeliveries);
      break;
    }
    TrainFor(kHeartbeat);
    if (guidance_.has_progress() && !PublishIsDue() &&
        since_report.Elapsed() < kHeartbeat) {
      stop_.Sleep(kIdlePause);
      continue;
    }
    since_report.Restart();
    absl::Status status = ReportAndObey();
    status.Update(intake_->storage_status());
    if (status.ok()) continue;
    if (!IsRetryable(status) || IsLastingWriteError(status)) {
      SaveCheckpointNow().IgnoreError();  // The first error is the one to tell.
      return status;
    }
    notices_.Say("report", absl::StrCat("waiting: ", status.message()));
    stop_.Sleep(kHeartbeat);
  }
  return Close();
}

absl::Status Trainer::TakeTurn() {
  TrainFor(absl::InfiniteDuration());
  return ReportAndObey();
}

absl::Status Trainer::Close() {
  RETURN_IF_ERROR(SaveCheckpointNow());
  // The checkpoint holds all that matters, should the coordinator be gone.
  Report(!finished_ && learner_->steps() > 0 ? Keep::kAtStop : Keep::kNone)
      .IgnoreError();
  return intake_->storage_status();
}

}  // namespace wildzero
