#include "tools/web/http.h"

// Forms carry whole files, so only kMaxBodyBytes limits them.
#define CPPHTTPLIB_FORM_URL_ENCODED_PAYLOAD_MAX_LENGTH SIZE_MAX
#include <httplib.h>

#include <array>
#include <thread>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "engine/util/status.h"
#include "proto/rpc/security.h"

namespace wildzero {
namespace {

constexpr size_t kMaxBodyBytes = 4 << 20;
constexpr const char* kPlainText = "text/plain; charset=utf-8";

std::string Unbracketed(std::string_view host) {
  return std::string(absl::StripSuffix(absl::StripPrefix(host, "["), "]"));
}

// No name server can make one of these point here.
bool IsNumeric(const std::string& host) {
  in6_addr address{};
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, Unbracketed(host).c_str(), &address) == 1;
}

std::string MachineName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return absl::AsciiStrToLower(name.data());
}

class Service final : public HttpServer {
 public:
  Service(std::string_view host, Reach reach, Handler handler)
      : host_(absl::AsciiStrToLower(host)),
        reach_(reach),
        handler_(std::move(handler)) {
    server_.set_payload_max_length(kMaxBodyBytes);
    server_.set_keep_alive_timeout(1);
    server_.set_tcp_nodelay(true);
    // The library's default would share a port with another server.
    server_.set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server_.set_default_headers({{"Content-Security-Policy",
                                  "default-src 'self'; frame-ancestors 'none'"},
                                 {"X-Content-Type-Options", "nosniff"},
                                 {"Cache-Control", "no-store"}});
    const auto serve = [this](const httplib::Request& request,
                              httplib::Response& response) {
      Serve(request, response);
    };
    server_.Get("/[^\\n]{0,200}", serve).Post("/[^\\n]{0,200}", serve);
  }
  ~Service() override { server_.stop(); }

  absl::Status Start(int port) {
    const std::string host = Unbracketed(host_);
    const int bound = port == 0 ? server_.bind_to_any_port(host)
                      : server_.bind_to_port(host, port) ? port
                                                         : -1;
    if (bound < 0) {
      return BadInput("cannot listen on ", host_, ":", port,
                      "; it is in use, or is not this machine's");
    }
    address_ = absl::StrCat(host_, ":", bound);
    listener_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
    return absl::OkStatus();
  }

  const std::string& address() const override { return address_; }

 private:
  // Any port will do, since a tunnel may change it.
  bool IsOwnHost(const std::string& header) const {
    const std::string host =
        absl::AsciiStrToLower(header.ends_with(']') ? header : HostOf(header));
    if (IsLoopback(host) || host == host_) return true;
    return !IsLoopback(host_) && (reach_ == Reach::kNetworkByAnyName ||
                                  IsNumeric(host) || host == MachineName());
  }

  absl::Status Admit(const httplib::Request& request) const {
    const std::string host = request.get_header_value("Host");
    if (!IsOwnHost(host))
      return absl::PermissionDeniedError(
          "use the address that the server printed");
    if (request.has_header("Origin") &&
        request.get_header_value("Origin") != "http://" + host)
      return absl::PermissionDeniedError("the request comes from another site");
    return absl::OkStatus();
  }

  void Serve(const httplib::Request& request,
             httplib::Response& response) const {
    const absl::Status admitted = Admit(request);
    const absl::StatusOr<HttpReply> reply =
        admitted.ok()
            ? handler_({request.method == "POST",
                        request.path,
                        {request.params.begin(), request.params.end()}})
            : admitted;
    if (!reply.ok()) {
      response.status = !admitted.ok() ? httplib::Forbidden_403
                        : absl::IsNotFound(reply.status())
                            ? httplib::NotFound_404
                        : absl::IsInvalidArgument(reply.status())
                            ? httplib::BadRequest_400
                            : httplib::InternalServerError_500;
      response.set_content(std::string(reply.status().message()), kPlainText);
      return;
    }
    response.set_content(reply->body, reply->type);
    if (!reply->download_name.empty())
      response.set_header("Content-Disposition",
                          "attachment; filename=" + reply->download_name);
  }

  const std::string host_;
  const Reach reach_;
  const Handler handler_;
  std::string address_;
  httplib::Server server_;
  std::jthread listener_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Listen(
    const std::string& address, Reach reach, Handler handler) {
  RETURN_IF_ERROR(CheckAddress(address));
  const std::string host(HostOf(address));
  if (!IsLoopback(host) && reach == Reach::kLoopback) {
    return BadInput("others could reach ", address,
                    ", which has no password; use 127.0.0.1 and an SSH tunnel, "
                    "or give --insecure");
  }
  auto service = std::make_unique<Service>(host, reach, std::move(handler));
  RETURN_IF_ERROR(service->Start(std::stoi(address.substr(host.size() + 1))));
  return service;
}

}  // namespace wildzero
