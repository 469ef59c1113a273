// Serves a convolutional net to searches.
#pragma once

#include <memory>

#include "engine/net/net.h"

namespace wildzero {

// On the current device. Its evaluators' questions are answered in batches.
absl::StatusOr<std::shared_ptr<const Model>> LoadConvModel(
    const proto::ConvWeights& stored, const Variant& variant);

}  // namespace wildzero
