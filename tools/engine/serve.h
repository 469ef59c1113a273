// The engine on standard input and output.
#pragma once

#include <string>

#include "absl/status/status.h"

namespace wildzero {

// `net` is a net, a run directory, a folder of either, or "" for those shipped.
absl::Status ServeUci(const std::string& net);

}  // namespace wildzero
