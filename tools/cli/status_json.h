// A run's status as JSON, with all that it takes to cite the run.
#pragma once

#include <functional>
#include <string>

#include "proto/services.pb.h"

namespace wildzero {

// What to call a variant's net of that number; "" if it has none such.
using NetNamer = std::function<std::string(const proto::VariantStatus&, int)>;

std::string StatusJson(const proto::RunStatus& status, const NetNamer& name_of);

}  // namespace wildzero
