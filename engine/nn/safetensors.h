// Nets as safetensors files, in float32. docs/export.md lists the tensors and
// the metadata.
#pragma once

#include <string>
#include <string_view>

#include "engine/nn/net.h"

namespace wildzero {

inline constexpr std::string_view kSafetensorsExtension = ".safetensors";

std::string WriteSafetensors(const Net& net);

// Whether a file that begins so claims to be one.
bool IsSafetensors(std::string_view bytes);
// Weights that have not been changed give the very net that was written.
absl::StatusOr<NetPtr> ParseSafetensors(std::string_view bytes);

}  // namespace wildzero
