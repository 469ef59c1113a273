#include "selfplay/rpc/transport.h"

#include <chrono>

#include "absl/time/clock.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr const char* kProtocolKey = "wildzero-protocol";
constexpr const char* kProtocolVersion = "1";
constexpr const char* kTokenKey = "authorization";
constexpr int kMaxMessageBytes = 256 << 20;
constexpr int kMaxStreamsPerConnection = 256;
constexpr int kMaxBackoffMs = 2000;

std::string Metadata(const grpc::ServerContext& context, const char* key) {
  const auto found = context.client_metadata().find(key);
  if (found == context.client_metadata().end()) return "";
  return {found->second.begin(), found->second.end()};
}

std::shared_ptr<grpc::ServerCredentials> ServerCredentials(
    const Security& security) {
  if (security.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({security.key, security.certificate});
  return grpc::SslServerCredentials(options);
}

}  // namespace

std::shared_ptr<grpc::Channel> Connect(const std::string& address,
                                       const Security& security) {
  grpc::ChannelArguments arguments;
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kMaxBackoffMs);
  arguments.SetMaxReceiveMessageSize(kMaxMessageBytes);
  const std::string& trusted =
      security.authority.empty() ? security.certificate : security.authority;
  return grpc::CreateCustomChannel(
      address,
      trusted.empty() ? grpc::InsecureChannelCredentials()
                      : grpc::SslCredentials({trusted, "", ""}),
      arguments);
}

void PrepareCall(grpc::ClientContext& context, const Security& security,
                 absl::Duration patience) {
  context.set_deadline(absl::ToChronoTime(absl::Now() + patience));
  context.AddMetadata(kProtocolKey, kProtocolVersion);
  if (!security.token.empty())
    context.AddMetadata(kTokenKey, "Bearer " + security.token);
}

absl::Status Admit(const grpc::ServerContext& context,
                   const Security& security) {
  if (!security.token.empty() &&
      !SameSecret(Metadata(context, kTokenKey), "Bearer " + security.token)) {
    return absl::UnauthenticatedError(
        "the token is wrong or missing; give the server's with --token-file");
  }
  // Tools such as grpcurl name no version.
  const std::string version = Metadata(context, kProtocolKey);
  if (version.empty() || version == kProtocolVersion) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      "the client speaks protocol ", Quote(version), " and the server ",
      kProtocolVersion, "; run the same release of wildzero on both"));
}

absl::StatusOr<Listener> Listen(const std::string& address,
                                const Security& security,
                                grpc::Service& service) {
  RETURN_IF_ERROR(CheckMayListen(address, security));
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(address, ServerCredentials(security), &port);
  // Two servers on one port would each get some of the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                             kMaxStreamsPerConnection);
  builder.SetMaxReceiveMessageSize(kMaxMessageBytes);
  builder.RegisterService(&service);
  std::unique_ptr<grpc::Server> server = builder.BuildAndStart();
  if (server == nullptr || port == 0) {
    return BadInput("cannot listen on ", address,
                    "; check that the port is free, that the "
                    "host is this machine, and any certificate and key");
  }
  return Listener{std::move(server), absl::StrCat(HostOf(address), ":", port)};
}

void ShutDown(grpc::Server& server) {
  server.Shutdown(absl::ToChronoTime(absl::Now() + absl::Seconds(1)));
}

// The two libraries number their codes alike.
absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()),
          status.error_message()};
}

grpc::Status ToGrpc(const absl::Status& status) {
  return {static_cast<grpc::StatusCode>(status.code()),
          std::string(status.message())};
}

}  // namespace wildzero
