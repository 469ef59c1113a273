// The release that this source is, or will be.
#pragma once

#include <string_view>

namespace wildzero {

inline constexpr std::string_view kVersion = "0.2.0";

}  // namespace wildzero
