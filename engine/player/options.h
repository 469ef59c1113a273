// Our player's options, by name.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "proto/config.pb.h"

namespace wildzero {

absl::Status CheckSearchConfig(const proto::SearchConfig& config);

// Takes the fields of SearchConfig, "Hash" for `tree_megabytes`, and "Search".
// Leaves `config` as it was on an error.
absl::Status SetSearchOption(proto::SearchConfig& config, std::string_view name,
                             std::string_view value);

}  // namespace wildzero
