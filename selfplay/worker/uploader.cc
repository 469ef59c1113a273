#include "selfplay/worker/uploader.h"

#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr size_t kBatchesPerStream = 16;

}  // namespace

absl::StatusOr<int> Uploader::SendSome() {
  int acknowledged = 0;
  absl::Status status;
  for (const Spool::Destination& destination : spool_.Destinations()) {
    status.Update(Send(destination, acknowledged));
  }
  if (acknowledged == 0) RETURN_IF_ERROR(status);
  return acknowledged;
}

absl::StatusOr<TrainerClient*> Uploader::TrainerFor(
    const Spool::Destination& destination) {
  if (const auto known = trainers_.find(destination);
      known != trainers_.end()) {
    return known->second.get();
  }
  ASSIGN_OR_RETURN(const proto::RunStatus run, coordinator_.GetStatus({}));
  if (run.run_id() != destination.run_id) {
    return absl::NotFoundError(
        "the spool holds games of another run, which stay there");
  }
  for (const proto::VariantStatus& variant : run.variants()) {
    if (variant.name() == destination.variant &&
        variant.has_trainer_address()) {
      return (trainers_[destination] = dial_(variant.trainer_address())).get();
    }
  }
  return absl::UnavailableError(destination.variant + " has no trainer");
}

absl::Status Uploader::WriteReceipts(const proto::GameBatch& batch) {
  if (!receipts_) return absl::OkStatus();
  std::string lines;
  for (const proto::GameRecord& game : batch.games())
    absl::StrAppend(&lines, game.id(), "\n");
  return receipts_status_ = receipts_->Write(lines);
}

absl::Status Uploader::Send(const Spool::Destination& destination,
                            int& acknowledged) {
  RETURN_IF_ERROR(receipts_status_);
  ASSIGN_OR_RETURN(TrainerClient * trainer, TrainerFor(destination));
  const Spool::Parcel parcel = spool_.Peek(destination, kBatchesPerStream);
  if (parcel.batches.empty()) return absl::OkStatus();
  std::vector<proto::UploadReply> replies;
  absl::Status status = trainer->Upload(parcel.batches, replies);
  for (size_t i = 0; i < replies.size(); ++i) {
    if (replies[i].rejected() == 0)
      RETURN_IF_ERROR(WriteReceipts(parcel.batches[i].batch()));
    spool_.Remove(parcel.numbers[i]);
    ++acknowledged;
    if (replies[i].rejected() > 0) {
      notices_.Say("rejected", "the trainer rejected a game: " +
                                   replies[i].first_rejection());
    }
  }
  // The trainer may come back at another address.
  if (!status.ok()) trainers_.erase(destination);
  return status;
}

}  // namespace wildzero
