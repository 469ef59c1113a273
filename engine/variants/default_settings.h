// The settings of a run that suit a variant, where the user has set none.
#pragma once

#include "proto/config.pb.h"
#include "proto/variant.pb.h"

namespace wildzero {

proto::SelfPlayConfig WithVariantDefaults(proto::SelfPlayConfig config,
                                          const proto::Variant& spec);

}  // namespace wildzero
