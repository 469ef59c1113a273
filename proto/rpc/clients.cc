#include "proto/rpc/clients.h"

#include <utility>

#include "absl/synchronization/mutex.h"
#include "engine/util/status.h"
#include "proto/rpc/transport.h"
#include "proto/services.grpc.pb.h"

namespace wildzero {
namespace {

constexpr absl::Duration kShortCall = absl::Seconds(5);
constexpr absl::Duration kLongCall = absl::Seconds(20);

// A connection that is made afresh after it fails. The server may have moved,
// and a connection that a partition cut can stay silent for minutes.
class Link {
 public:
  Link(std::string address, Security security)
      : address_(std::move(address)), security_(std::move(security)) {}

  // `call` takes a channel and a context, and returns a gRPC status.
  template <typename Call>
  absl::Status Use(absl::Duration patience, Call call) {
    ASSIGN_OR_RETURN(const std::shared_ptr<grpc::Channel> channel, Channel());
    grpc::ClientContext context;
    PrepareCall(context, security_, patience);
    absl::Status status = FromGrpc(call(channel, context));
    const absl::MutexLock lock(mutex_);
    if (channel_ == channel &&
        (absl::IsUnavailable(status) || absl::IsDeadlineExceeded(status)))
      channel_ = nullptr;
    return status;
  }

 private:
  absl::StatusOr<std::shared_ptr<grpc::Channel>> Channel() {
    const absl::MutexLock lock(mutex_);
    if (channel_ == nullptr) {
      ASSIGN_OR_RETURN(channel_, Connect(address_, security_));
    }
    return channel_;
  }

  const std::string address_;
  const Security security_;
  absl::Mutex mutex_;
  std::shared_ptr<grpc::Channel> channel_ ABSL_GUARDED_BY(mutex_);
};

class RemoteCoordinator final : public CoordinatorApi {
 public:
  RemoteCoordinator(const std::string& address, Security security)
      : name_("the coordinator at " + address),
        link_(address, std::move(security)) {}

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
    return Call(&Stub::Enlist, request, kLongCall);
  }
  absl::StatusOr<proto::Guidance> Report(
      const proto::TrainerReport& report) override {
    return Call(&Stub::Report, report, kLongCall);
  }
  absl::StatusOr<proto::RunStatus> GetStatus(
      const proto::StatusRequest& request) override {
    return Call(&Stub::GetStatus, request, kShortCall);
  }
  absl::StatusOr<proto::GamesReply> PlayGames(
      const proto::GamesRequest& request) override {
    return Call(&Stub::PlayGames, request, kLongCall);
  }

 private:
  using Stub = proto::Coordinator::Stub;

  template <typename Request, typename Reply>
  absl::StatusOr<Reply> Call(grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                          const Request&,
                                                          Reply*),
                             const Request& request, absl::Duration patience) {
    Reply reply;
    const auto call = [&](const auto& channel, grpc::ClientContext& context) {
      return (Stub(channel).*method)(&context, request, &reply);
    };
    RETURN_IF_ERROR(In(name_, link_.Use(patience, call)));
    return reply;
  }

  const std::string name_;
  Link link_;
};

class RemoteTrainer final : public TrainerClient {
 public:
  RemoteTrainer(const std::string& address, Security security)
      : name_("the trainer at " + address),
        link_(address, std::move(security)) {}

  absl::Status Upload(std::span<const proto::UploadRequest> batches,
                      std::vector<proto::UploadReply>& replies) override {
    replies.clear();
    const auto call = [&](const auto& channel, grpc::ClientContext& context) {
      const auto stream = proto::Trainer::Stub(channel).Upload(&context);
      for (const proto::UploadRequest& batch : batches) {
        if (!stream->Write(batch)) break;
      }
      stream->WritesDone();
      for (proto::UploadReply reply; stream->Read(&reply);) {
        if (replies.size() < batches.size()) replies.push_back(reply);
      }
      return stream->Finish();
    };
    return In(name_, link_.Use(kLongCall, call));
  }

 private:
  const std::string name_;
  Link link_;
};

}  // namespace

bool IsRetryable(const absl::Status& status) {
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
