#include "selfplay/rpc/clients.h"

#include <utility>

#include "engine/util/status.h"
#include "proto/services.grpc.pb.h"
#include "selfplay/rpc/transport.h"

namespace wildzero {
namespace {

constexpr absl::Duration kShortCall = absl::Seconds(5);
constexpr absl::Duration kLongCall = absl::Seconds(20);

class RemoteCoordinator final : public CoordinatorApi {
 public:
  RemoteCoordinator(const std::string& address, Security security)
      : name_("the coordinator at " + address),
        security_(std::move(security)),
        stub_(Connect(address, security_)) {}

  absl::StatusOr<proto::Lease> GetLease(
      const proto::LeaseRequest& request) override {
    return Call(&Stub::GetLease, request, kShortCall);
  }
  absl::StatusOr<proto::NetFile> GetNet(
      const proto::NetRequest& request) override {
    return Call(&Stub::GetNet, request, kLongCall);
  }
  absl::StatusOr<proto::Assignment> Enlist(
      const proto::EnlistRequest& request) override {
    return Call(&Stub::Enlist, request, kShortCall);
  }
  absl::StatusOr<proto::Guidance> Report(
      const proto::TrainerReport& report) override {
    return Call(&Stub::Report, report, kLongCall);
  }
  absl::StatusOr<proto::RunStatus> GetStatus(
      const proto::StatusRequest& request) override {
    return Call(&Stub::GetStatus, request, kShortCall);
  }

 private:
  using Stub = proto::Coordinator::Stub;

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Call(grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                          const Request&,
                                                          Reply*),
                             const Request& request, absl::Duration patience) {
    grpc::ClientContext context;
    PrepareCall(context, security_, patience);
    Reply reply;
    RETURN_IF_ERROR(
        In(name_, FromGrpc((stub_.*method)(&context, request, &reply))));
    return reply;
  }

  const std::string name_;
  const Security security_;
  Stub stub_;
};

class RemoteTrainer final : public TrainerClient {
 public:
  RemoteTrainer(const std::string& address, Security security)
      : name_("the trainer at " + address),
        security_(std::move(security)),
        stub_(wildzero::Connect(address, security_)) {}

  absl::Status Upload(std::span<const proto::UploadRequest> batches,
                      std::vector<proto::UploadReply>& replies) override {
    grpc::ClientContext context;
    PrepareCall(context, security_, kLongCall);
    const auto stream = stub_.Upload(&context);
    for (const proto::UploadRequest& batch : batches) {
      if (!stream->Write(batch)) break;
    }
    stream->WritesDone();
    replies.clear();
    for (proto::UploadReply reply; stream->Read(&reply);) {
      if (replies.size() < batches.size()) replies.push_back(reply);
    }
    return In(name_, FromGrpc(stream->Finish()));
  }

 private:
  const std::string name_;
  const Security security_;
  proto::Trainer::Stub stub_;
};

}  // namespace

bool IsPassing(const absl::Status& status) {
  return !absl::IsUnauthenticated(status) &&
         !absl::IsFailedPrecondition(status) &&
         !absl::IsInvalidArgument(status);
}

std::unique_ptr<CoordinatorApi> ConnectToCoordinator(const std::string& address,
                                                     const Security& security) {
  return std::make_unique<RemoteCoordinator>(address, security);
}

std::unique_ptr<TrainerClient> TrainerClient::Connect(
    const std::string& address, const Security& security) {
  return std::make_unique<RemoteTrainer>(address, security);
}

}  // namespace wildzero
