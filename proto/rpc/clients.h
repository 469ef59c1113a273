// The calls of proto/services.proto. All are safe from several threads.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/rpc/security.h"
#include "proto/services.pb.h"

namespace wildzero {

// Whether a call failed in a way that waiting may cure.
bool IsRetryable(const absl::Status& status);

// Both ends of the coordinator's service have this shape.
class CoordinatorApi {
 public:
  virtual ~CoordinatorApi() = default;

  virtual absl::StatusOr<proto::Lease> GetLease(
      const proto::LeaseRequest& request) = 0;
  virtual absl::StatusOr<proto::NetFile> GetNet(
      const proto::NetRequest& request) = 0;
  virtual absl::StatusOr<proto::Assignment> Enlist(
      const proto::EnlistRequest& request) = 0;
  virtual absl::StatusOr<proto::Guidance> Report(
      const proto::TrainerReport& report) = 0;
  virtual absl::StatusOr<proto::RunStatus> GetStatus(
      const proto::StatusRequest& request) = 0;
  virtual absl::StatusOr<proto::GamesReply> PlayGames(
      const proto::GamesRequest& request) = 0;
};

std::unique_ptr<CoordinatorApi> ConnectToCoordinator(const std::string& address,
                                                     const Security& security);

class TrainerClient {
 public:
  static std::unique_ptr<TrainerClient> Connect(const std::string& address,
                                                const Security& security);
  virtual ~TrainerClient() = default;

  // Streams `batches`. Even after an error, `replies` has one entry for each of
  // the first batches that were acknowledged.
  virtual absl::Status Upload(std::span<const proto::UploadRequest> batches,
                              std::vector<proto::UploadReply>& replies) = 0;
};

}  // namespace wildzero
