// The engine on standard input and output.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace wildzero {

// `net` is a net, a run directory, a folder of either, or "" for those shipped.
// `config` is a file of search settings, or "".
absl::Status ServeUci(const std::string& net, const std::string& config);

}  // namespace wildzero
