// The margins and reductions of alpha-beta.
#pragma once

namespace wildzero {

// SearchConfig in proto/config.proto explains these.
struct AlphaBetaSettings {
  int table_megabytes;
  int reverse_futility_margin;
  int futility_margin;
  float reduction;
  float policy_reduction;
  float pruning_surprise;
};

}  // namespace wildzero
