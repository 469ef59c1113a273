// What `train` and `status` say of a run's best net.
#pragma once

#include <string>

#include "absl/time/time.h"
#include "engine/util/file.h"
#include "proto/run.pb.h"
#include "tools/engine/known_net.h"

namespace wildzero {

// A line on how the net in `file` fares against the shipped one for its rules.
// It is "" if there is none, or the net cannot be read.
std::string AgainstShipped(const Path& file, const proto::KeptNet& kept);

// The time to set aside for that.
absl::Duration TimeAgainstShipped(const Variant& variant);

}  // namespace wildzero
