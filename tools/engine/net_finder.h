// Finds the net that a user means.
#pragma once

#include <string>

#include "engine/net/net.h"

namespace wildzero {

// `where` is a net file, a run directory, a folder of either, or "shipped". Of
// several nets with the variant's rules, one trained on it comes first, and
// then the one that has had the most training.
absl::StatusOr<NetPtr> FindNet(const std::string& where,
                               const Variant& variant);

// The net in a file, or the best net of a run's first variant.
absl::StatusOr<NetPtr> FindAnyNet(const Path& where);

// The name of a variant that has a net in a folder, which is "" or "shipped"
// for the shipped one. It is the default variant if that has a net, or none
// has.
std::string FirstWithNet(const std::string& folder);

}  // namespace wildzero
