// A small HTTP server. Keeps cpp-httplib, which is slow to compile, in one
// file.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace wildzero {

struct HttpRequest {
  // From the query or a form; "" if it is absent.
  std::string Field(const std::string& name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? "" : found->second;
  }

  bool posts = false;
  std::string path;
  std::multimap<std::string, std::string> fields = {};
};

struct HttpReply {
  std::string type;
  std::string body;
  std::string download_name = {};  // If the browser should save it.
};

// It refuses a request from another site's page, and one for a host name that
// is not its own, which is how a page reaches loopback by DNS rebinding.
class HttpServer {
 public:
  // Is called on many threads. An error's message becomes the reply.
  using Handler = std::function<absl::StatusOr<HttpReply>(const HttpRequest&)>;

  // It has no TLS and no password, so by default only this machine may reach
  // it.
  enum class Reach : uint8_t {
    kLoopback,
    kNetwork,  // By an address, or this machine's name.
    kNetworkByAnyName,
  };

  static absl::StatusOr<std::unique_ptr<HttpServer>> Listen(
      const std::string& address, Reach reach, Handler handler);
  // Waits for the requests in progress.
  virtual ~HttpServer() = default;

  // With the real port, if port 0 was asked for.
  virtual const std::string& address() const = 0;
};

}  // namespace wildzero
