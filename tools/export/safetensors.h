// A net's weights in float32, as a safetensors file.
#pragma once

#include <string>

#include "engine/nn/net.h"

namespace wildzero {

// docs/export.md lists the tensors.
absl::StatusOr<std::string> WeightsAsSafetensors(const Net& net);

}  // namespace wildzero
