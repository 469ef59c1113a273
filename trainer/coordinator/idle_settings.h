// Settings that would change nothing, and so mislead a comparison.
#pragma once

#include "absl/status/status.h"
#include "proto/config.pb.h"

namespace wildzero {

// An error if one that is present in `given` has no effect beside the `others`,
// which it overrides.
absl::Status CheckEffects(const proto::RunConfig& given,
                          proto::RunConfig others);
// The same for those that are being compared, which must also shape the net or
// its play.
absl::Status CheckComparable(const proto::RunConfig& tried,
                             const proto::RunConfig& whole);

}  // namespace wildzero
