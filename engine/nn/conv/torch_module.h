// A user's own PyTorch module, in TorchScript, as an architecture.
#pragma once

#include <string>
#include <string_view>

#include "engine/nn/net.h"

namespace wildzero {

inline constexpr std::string_view kModule = "module";
// What stands for the width of such a net, which only its author knows.
inline constexpr int kModuleWidth = 1;

// A net with the weights that the module was saved with. `module` is the bytes
// of its file.
absl::StatusOr<NetPtr> NetOfModule(const VariantPtr& variant,
                                   const Encoder& encoder, std::string module);

}  // namespace wildzero
