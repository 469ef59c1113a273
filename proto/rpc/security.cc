#include "proto/rpc/security.h"

#include <arpa/inet.h>
#include <openssl/crypto.h>
#include <unistd.h>

#include <array>

#include "absl/random/random.h"
#include "absl/strings/numbers.h"
#include "engine/util/checksum.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

std::string HostName() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return host.data();
}

}  // namespace

bool IsLoopback(const std::string& host) {
  in_addr address{};
  return host == "localhost" || host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &address) == 1 &&
          ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET);
}

std::string_view HostOf(std::string_view address) {
  return address.substr(0, address.rfind(':'));
}

absl::Status CheckAddress(std::string_view address) {
  const std::string_view host = HostOf(address);
  int port = -1;
  if (host.empty() || host == address ||
      !absl::SimpleAtoi(address.substr(host.size() + 1), &port) || port < 0 ||
      port > 65535) {
    return BadInput(Quote(address),
                    " is not an address; write HOST:PORT, like 127.0.0.1:7400");
  }
  return absl::OkStatus();
}

absl::Status CheckMayListen(std::string_view address,
                            const Security& security) {
  RETURN_IF_ERROR(CheckAddress(address));
  if (security.certificate.empty() != security.key.empty()) {
    return BadInput("give --tls-cert and --tls-key together");
  }
  if (IsLoopback(std::string(HostOf(address))) || security.insecure ||
      (!security.certificate.empty() && !security.token.empty())) {
    return absl::OkStatus();
  }
  return BadInput(
      "others could reach ", address,
      "; give --tls-cert, --tls-key and --token-file, or --insecure");
}

absl::Status CheckMayConnect(std::string_view address,
                             const Security& security) {
  if (address.starts_with('@')) return absl::OkStatus();
  RETURN_IF_ERROR(CheckAddress(address));
  const bool encrypted =
      !security.authority.empty() || !security.certificate.empty();
  if (security.token.empty() || encrypted || security.insecure ||
      IsLoopback(std::string(HostOf(address)))) {
    return absl::OkStatus();
  }
  return BadInput("the token would go to ", address,
                  " in the clear; give --tls-ca, or --insecure");
}

std::string PublicAddress(std::string_view bound, std::string_view advertised) {
  if (!advertised.empty() && !advertised.ends_with(":0"))
    return std::string(advertised);
  std::string host(HostOf(advertised.empty() ? bound : advertised));
  if (host == "0.0.0.0" || host == "[::]") host = HostName();
  return absl::StrCat(host, bound.substr(HostOf(bound).size()));
}

bool SameSecret(std::string_view a, std::string_view b) {
  const std::string first = Sha256(a);
  const std::string second = Sha256(b);
  return CRYPTO_memcmp(first.data(), second.data(), first.size()) == 0;
}

std::string UniqueName() {
  absl::BitGen random;
  return absl::StrCat(
      HostName(), "-", getpid(), "-",
      absl::Hex(absl::Uniform<uint32_t>(random), absl::kZeroPad8));
}

}  // namespace wildzero
