// From a variant file to a variant that is ready to play.
#pragma once

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "proto/variant.pb.h"

namespace wildzero {

// `spec` has inherited from its parent already. Errors name their field.
absl::StatusOr<VariantPtr> CompileVariant(const proto::Variant& spec);

}  // namespace wildzero
