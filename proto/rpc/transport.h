// gRPC set-up that clients and servers share. Only .cc files include this.
#pragma once

#include <grpcpp/grpcpp.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "proto/rpc/security.h"

namespace wildzero {

// Room for a report with two of the largest nets.
inline constexpr int kMaxMessageBytes = 520 << 20;

// Each channel has a connection of its own. `address` may be "@FILE".
absl::StatusOr<std::shared_ptr<grpc::Channel>> Connect(
    std::string address, const Security& security);

// Sets a call's deadline, protocol version and token.
void PrepareCall(grpc::ClientContext& context, const Security& security,
                 absl::Duration patience);

// Whether a call has the right protocol version and token.
absl::Status Admit(const grpc::ServerContext& context,
                   const Security& security);

struct Listener {
  std::unique_ptr<grpc::Server> server;
  std::string address;  // With the real port, if port 0 was asked for.
};

// Serves health and reflection too, which need no token.
absl::StatusOr<Listener> Listen(const std::string& address,
                                const Security& security,
                                grpc::Service& service, int max_message_bytes);

// Lets calls finish for a moment, and then cancels them.
void ShutDown(grpc::Server& server);

absl::Status FromGrpc(const grpc::Status& status);
grpc::Status ToGrpc(const absl::Status& status);

}  // namespace wildzero
