// gRPC set-up that clients and servers share. Only .cc files include this.
#pragma once

#include <grpcpp/grpcpp.h>

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "selfplay/rpc/security.h"

namespace wildzero {

std::shared_ptr<grpc::Channel> Connect(const std::string& address,
                                       const Security& security);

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

absl::StatusOr<Listener> Listen(const std::string& address,
                                const Security& security,
                                grpc::Service& service);

// Lets calls finish for a moment, and then cancels them.
void ShutDown(grpc::Server& server);

absl::Status FromGrpc(const grpc::Status& status);
grpc::Status ToGrpc(const absl::Status& status);

}  // namespace wildzero
