// Moves games from the spool to their trainers.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "engine/util/notices.h"
#include "proto/rpc/clients.h"
#include "selfplay/worker/spool.h"

namespace wildzero {

// For one thread at a time.
class Uploader {
 public:
  using Dialler =
      std::function<std::unique_ptr<TrainerClient>(const std::string& address)>;

  // The references must outlive it.
  Uploader(Spool& spool, CoordinatorApi& coordinator, Dialler dial,
           Notices& notices)
      : spool_(spool),
        coordinator_(coordinator),
        dial_(std::move(dial)),
        notices_(notices) {}

  // Writes the id of each game to `file`, a line each, once a trainer has
  // acknowledged its batch without rejecting any.
  void KeepReceipts(File file) { receipts_ = std::move(file); }
  // After an error here, batches stay in the spool and no more are sent.
  const absl::Status& receipts_status() const { return receipts_status_; }

  // Sends one stream of batches to each trainer that has some waiting. Returns
  // how many batches were acknowledged, or if there were none, any error.
  absl::StatusOr<int> SendSome();

 private:
  absl::StatusOr<TrainerClient*> TrainerFor(
      const Spool::Destination& destination);
  absl::Status Send(const Spool::Destination& destination, int& acknowledged);

  absl::Status WriteReceipts(const proto::GameBatch& batch);

  std::optional<File> receipts_;
  absl::Status receipts_status_;
  Spool& spool_;
  CoordinatorApi& coordinator_;
  Dialler dial_;
  Notices& notices_;
  std::map<Spool::Destination, std::unique_ptr<TrainerClient>> trainers_;
};

}  // namespace wildzero
