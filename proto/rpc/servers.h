// Serves the calls of proto/services.proto.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "proto/rpc/clients.h"

namespace wildzero {

// Serves until it is destroyed.
class Server {
 public:
  virtual ~Server() = default;
  // With the real port, if port 0 was asked for.
  virtual const std::string& address() const = 0;
};

// Listens for a moment, to learn whether that can be done.
absl::Status CheckCanListen(const std::string& address,
                            const Security& security);

// `coordinator` must outlive the server.
absl::StatusOr<std::unique_ptr<Server>> ServeCoordinator(
    const std::string& address, const Security& security,
    CoordinatorApi& coordinator);

// Called from several threads.
using UploadHandler = std::function<absl::StatusOr<proto::UploadReply>(
    const proto::UploadRequest&)>;

absl::StatusOr<std::unique_ptr<Server>> ServeTrainer(const std::string& address,
                                                     const Security& security,
                                                     UploadHandler handler);

}  // namespace wildzero
