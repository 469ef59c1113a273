#include "proto/rpc/servers.h"

#include <utility>

#include "engine/util/status.h"
#include "proto/rpc/transport.h"
#include "proto/services.grpc.pb.h"

namespace wildzero {
namespace {

using grpc::ServerContext;

constexpr int kMaxUploadBytes = 64 << 20;

class CoordinatorService final : public proto::Coordinator::Service {
 public:
  CoordinatorService(Security security, CoordinatorApi& coordinator)
      : security_(std::move(security)), coordinator_(coordinator) {}

  grpc::Status GetLease(ServerContext* context,
                        const proto::LeaseRequest* request,
                        proto::Lease* reply) override {
    return Answer(&CoordinatorApi::GetLease, *context, *request, *reply);
  }
  grpc::Status GetNet(ServerContext* context, const proto::NetRequest* request,
                      proto::NetFile* reply) override {
    return Answer(&CoordinatorApi::GetNet, *context, *request, *reply);
  }
  grpc::Status Enlist(ServerContext* context,
                      const proto::EnlistRequest* request,
                      proto::Assignment* reply) override {
    return Answer(&CoordinatorApi::Enlist, *context, *request, *reply);
  }
  grpc::Status Report(ServerContext* context,
                      const proto::TrainerReport* request,
                      proto::Guidance* reply) override {
    return Answer(&CoordinatorApi::Report, *context, *request, *reply);
  }
  grpc::Status GetStatus(ServerContext* context,
                         const proto::StatusRequest* request,
                         proto::RunStatus* reply) override {
    return Answer(&CoordinatorApi::GetStatus, *context, *request, *reply);
  }
  grpc::Status PlayGames(ServerContext* context,
                         const proto::GamesRequest* request,
                         proto::GamesReply* reply) override {
    return Answer(&CoordinatorApi::PlayGames, *context, *request, *reply);
  }

 private:
  template <typename Method, typename Request, typename Reply>
  grpc::Status Answer(Method method, const ServerContext& context,
                      const Request& request, Reply& reply) {
    if (const absl::Status entry = Admit(context, security_); !entry.ok())
      return ToGrpc(entry);
    absl::StatusOr<Reply> answer = (coordinator_.*method)(request);
    if (!answer.ok()) return ToGrpc(answer.status());
    reply = *std::move(answer);
    return grpc::Status::OK;
  }

  const Security security_;
  CoordinatorApi& coordinator_;
};

class TrainerService final : public proto::Trainer::Service {
 public:
  TrainerService(Security security, UploadHandler handler)
      : security_(std::move(security)), handler_(std::move(handler)) {}

  grpc::Status Upload(
      ServerContext* context,
      grpc::ServerReaderWriter<proto::UploadReply, proto::UploadRequest>*
          stream) override {
    if (const absl::Status entry = Admit(*context, security_); !entry.ok())
      return ToGrpc(entry);
    for (proto::UploadRequest request; stream->Read(&request);) {
      const absl::StatusOr<proto::UploadReply> reply = handler_(request);
      if (!reply.ok()) return ToGrpc(reply.status());
      stream->Write(*reply);
    }
    return grpc::Status::OK;
  }

 private:
  const Security security_;
  const UploadHandler handler_;
};

class RunningServer final : public Server {
 public:
  RunningServer(std::unique_ptr<grpc::Service> service, Listener listener)
      : service_(std::move(service)), listener_(std::move(listener)) {}
  ~RunningServer() override { ShutDown(*listener_.server); }

  const std::string& address() const override { return listener_.address; }

 private:
  std::unique_ptr<grpc::Service> service_;
  Listener listener_;
};

absl::StatusOr<std::unique_ptr<Server>> Serve(
    const std::string& address, const Security& security,
    std::unique_ptr<grpc::Service> service, int max_message_bytes) {
  ASSIGN_OR_RETURN(Listener listener,
                   Listen(address, security, *service, max_message_bytes));
  return std::make_unique<RunningServer>(std::move(service),
                                         std::move(listener));
}

}  // namespace

absl::Status CheckCanListen(const std::string& address,
                            const Security& security) {
  const auto refuse = [](const proto::UploadRequest&) {
    return absl::UnavailableError("starting");
  };
  return ServeTrainer(address, security, refuse).status();
}

absl::StatusOr<std::unique_ptr<Server>> ServeCoordinator(
    const std::string& address, const Security& security,
    CoordinatorApi& coordinator) {
  return Serve(address, security,
               std::make_unique<CoordinatorService>(security, coordinator),
               kMaxMessageBytes);
}

absl::StatusOr<std::unique_ptr<Server>> ServeTrainer(const std::string& address,
                                                     const Security& security,
                                                     UploadHandler handler) {
  return Serve(address, security,
               std::make_unique<TrainerService>(security, std::move(handler)),
               kMaxUploadBytes);
}

}  // namespace wildzero
