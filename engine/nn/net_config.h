// The net that a run's settings ask for.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "engine/nn/net.h"
#include "proto/config.pb.h"

namespace wildzero {

std::string_view ArchitectureName(const proto::NetConfig& config);
absl::StatusOr<const Architecture*> ArchitectureOf(
    const proto::NetConfig& config);

// With the standard input features, and then the extra ones.
absl::StatusOr<Encoder> EncoderFor(const Rules& rules,
                                   const proto::NetConfig& config);

// Whether `config` asks for the architecture and size of `net`.
bool HasShape(const Net& net, const proto::NetConfig& config);
// Makes it so, and takes on the net's extra input features unless it has some.
void CopyShape(const Net& net, proto::NetConfig& config);

}  // namespace wildzero
