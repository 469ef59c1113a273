// Who may talk to whom.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace wildzero {

// The contents of the files, not their paths. All are optional on loopback.
struct Security {
  std::string certificate;
  std::string key;
  std::string authority;
  std::string token;
  // The name that servers' certificates bear, if it is not their host's.
  std::string server_name;
  bool insecure = false;  // Allows talk beyond loopback without the above.
};

// An error unless `address` is HOST:PORT.
absl::Status CheckAddress(std::string_view address);

// The part before the last ':'.
std::string_view HostOf(std::string_view address);

bool IsLoopback(const std::string& host);

// An error if a server at `address` would be open to strangers.
absl::Status CheckMayListen(std::string_view address, const Security& security);

// `address` may also be "@FILE", for a file that holds it. An error if the
// token would cross the network in the clear.
absl::Status CheckMayConnect(std::string_view address,
                             const Security& security);

// What others should dial for a server that is bound to `bound`. `advertised`
// may be empty, or have port 0.
std::string PublicAddress(std::string_view bound, std::string_view advertised);

// Takes the same time wherever the two differ.
bool SameSecret(std::string_view a, std::string_view b);

// A name that no other process has, for telling workers and trainers apart.
std::string UniqueName();

}  // namespace wildzero
