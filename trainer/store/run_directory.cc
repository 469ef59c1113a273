#include "trainer/store/run_directory.h"

#include <algorithm>

#include "absl/time/clock.h"
#include "engine/messages/stored_message.h"
#include "engine/variants/rules_compiler.h"
#include "trainer/store/game_store.h"
#include "trainer/store/run_record.h"

namespace wildzero {
namespace {

constexpr Envelope kTrainerFile = {"WZTR", 1, "trainer record"};
constexpr std::string_view kTrainerFileName = "trainer.wzrun";
// A live coordinator rewrites its record more often than this.
constexpr absl::Duration kStaleAfter = absl::Seconds(15);

proto::RunStatus StatusOfRun(const proto::RunRecord& record) {
  proto::RunStatus status;
  status.set_run_id(record.id());
  if (absl::Now() - absl::FromUnixSeconds(record.unix_seconds()) <
      kStaleAfter) {
    status.set_workers(record.workers());
    status.set_live(!record.stopped());
  }
  status.set_seconds_trained(record.seconds_trained());
  *status.mutable_stretches() = record.stretches();
  for (const proto::VariantRecord& stored : record.variants()) {
    *status.add_variants() = StatusOf(stored);
  }
  return status;
}

// A trainer's own counts are fresher than the coordinator's copy.
absl::Status AddTrainer(const Path& directory, proto::RunStatus& status) {
  ASSIGN_OR_RETURN(const proto::TrainerRecord record,
                   ReadTrainerRecord(directory));
  auto& variants = *status.mutable_variants();
  const auto known = std::ranges::find(variants, record.variant().name(),
                                       &proto::VariantStatus::name);
  proto::VariantStatus& variant =
      known == variants.end() ? *variants.Add() : *known;
  variant.set_name(record.variant().name());
  // A catalogue that is missing, or just being made, has nothing to add.
  variant.mutable_counts()->MergeFrom(
      GameStore::ReadCounts(directory).value_or(proto::TrainingCounts()));
  return absl::OkStatus();
}

}  // namespace

proto::VariantStatus StatusOf(const proto::VariantRecord& record) {
  proto::VariantStatus status;
  status.set_name(record.variant().name());
  *status.mutable_counts() = record.counts();
  *status.mutable_nets() = record.nets();
  status.set_best(record.best());
  status.set_fingerprint(Fingerprint(record.variant()));
  status.set_initial_net(record.initial_net());
  return status;
}

Path RunDirectory::NetFile(std::string_view variant, int number) const {
  return KeptNetFile(root_, variant, number);
}

bool RunDirectory::HasRecord() const { return HasRunRecord(root_); }

absl::StatusOr<proto::RunRecord> RunDirectory::ReadRecord() const {
  return ReadRunRecord(root_);
}

absl::Status RunDirectory::WriteRecord(const proto::RunRecord& record) const {
  return WriteRunRecord(root_, record);
}

absl::StatusOr<proto::RunStatus> RunDirectory::ReadStatus() const {
  std::vector<Path> trainers = ListDirectory(Trainers());
  std::erase_if(trainers,
                [](const Path& path) { return !HasTrainerRecord(path); });
  proto::RunStatus status;
  if (HasRecord() || trainers.empty()) {
    ASSIGN_OR_RETURN(const proto::RunRecord record, ReadRecord());
    status = StatusOfRun(record);
  }
  for (const Path& trainer : trainers)
    RETURN_IF_ERROR(AddTrainer(trainer, status));
  return status;
}

absl::StatusOr<Path> RunDirectory::BestNet(const Variant& variant) const {
  ASSIGN_OR_RETURN(const proto::VariantRecord stored,
                   ReadTrainedVariant(root_, variant));
  return NetFile(stored.variant().name(), stored.best());
}

bool HasTrainerRecord(const Path& directory) {
  return Exists(directory / kTrainerFileName);
}

absl::StatusOr<proto::TrainerRecord> ReadTrainerRecord(const Path& directory) {
  return ReadMessage<proto::TrainerRecord>(directory / kTrainerFileName,
                                           kTrainerFile);
}

absl::Status WriteTrainerRecord(const Path& directory,
                                const proto::TrainerRecord& record) {
  return WriteMessage(directory / kTrainerFileName, kTrainerFile, record);
}

}  // namespace wildzero
