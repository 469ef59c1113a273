#include "proto/rpc/transport.h"

#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <openssl/crypto.h>

#include <chrono>
#include <mutex>

#include "absl/strings/ascii.h"
#include "absl/time/clock.h"
#include "engine/util/file.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "proto/health.pb.h"

namespace wildzero {
namespace {

constexpr const char* kProtocolKey = "wildzero-protocol";
constexpr const char* kProtocolVersion = "2";
constexpr const char* kTokenKey = "authorization";
constexpr size_t kMaxBufferBytes = size_t{2} << 30;
// Further calls are refused, and their clients try again.
constexpr int kMaxCallsAtOnce = 128;
constexpr int kMaxIdleMs = 10 * 60 * 1000;
constexpr size_t kLongestAddress = 1024;
constexpr int kMaxStreamsPerConnection = 256;
constexpr int kMaxBackoffMs = 2000;

// gRPC's threads outlive main(), and free their share of OpenSSL's state as
// they end, so OpenSSL must not free it at exit too. Only its first use can say
// so, which is why this runs before main().
[[maybe_unused]] const int kOpenSslIsReady =
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);

std::string Metadata(const grpc::ServerContext& context, const char* key) {
  const auto found = context.client_metadata().find(key);
  if (found == context.client_metadata().end()) return "";
  return {found->second.begin(), found->second.end()};
}

void EnableHealthAndReflection() {
  grpc::EnableDefaultHealthCheckService(true);
  grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  // Makes the linker keep the health service's descriptors.
  grpc::health::v1::HealthCheckRequest().GetMetadata();
}

std::shared_ptr<grpc::ServerCredentials> ServerCredentials(
    const Security& security) {
  if (security.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({security.key, security.certificate});
  return grpc::SslServerCredentials(options);
}

}  // namespace

absl::StatusOr<std::shared_ptr<grpc::Channel>> Connect(
    std::string address, const Security& security) {
  if (address.starts_with('@')) {
    const absl::StatusOr<std::string> text =
        ReadFile(address.substr(1), kLongestAddress);
    if (!text.ok()) return absl::UnavailableError(text.status().message());
    address = absl::StripAsciiWhitespace(WithoutByteOrderMark(*text));
    RETURN_IF_ERROR(CheckAddress(address));
  }
  RETURN_IF_ERROR(CheckMayConnect(address, security));
  grpc::ChannelArguments arguments;
  if (!security.server_name.empty())
    arguments.SetSslTargetNameOverride(security.server_name);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_DNS_ENABLE_SRV_QUERIES, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, kMaxBackoffMs);
  arguments.SetMaxReceiveMessageSize(kMaxMessageBytes);
  const std::string& trusted =
      security.authority.empty() ? security.certificate : security.authority;
  return grpc::CreateCustomChannel(
      "dns:///" + address,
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
                                grpc::Service& service, int max_message_bytes) {
  RETURN_IF_ERROR(CheckMayListen(address, security));
  static std::once_flag standard_services;
  std::call_once(standard_services, EnableHealthAndReflection);
  grpc::ServerBuilder builder;
  int port = 0;
  builder.AddListeningPort(address, ServerCredentials(security), &port);
  // Two servers on one port would each get some of the calls.
  builder.AddChannelArgument(GRPC_ARG_ALLOW_REUSEPORT, 0);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS,
                             kMaxStreamsPerConnection);
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, kMaxIdleMs);
  builder.SetMaxReceiveMessageSize(max_message_bytes);
  builder.SetResourceQuota(grpc::ResourceQuota()
                               .Resize(kMaxBufferBytes)
                               .SetMaxThreads(kMaxCallsAtOnce));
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
