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
  bool insecure = false;  // Allows a server beyond loopback without the above.
};

// An error unless `address` is HOST:PORT.
absl::Status CheckAddress(std::string_view address);

// The part before the last ':'.
std::string_view HostOf(std::string_view address);

// An error if a server at `address` would be open to strangers.
absl::Status CheckMayListen(std::string_view address, const Security& security);

// Takes the same time wherever the two differ.
bool SameSecret(std::string_view a, std::string_view b);

// A name that no other process has, for telling workers and trainers apart.
std::string UniqueName();

}  // namespace wildzero
