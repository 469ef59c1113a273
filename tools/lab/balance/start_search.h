// Looks for a forced result of the start, which averages can hide.
#pragma once

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

// `player` is the one that measures, whose nodes set the effort. Fills in the
// report's `result` and `proof`, and adds a finding.
absl::Status SearchStart(const Lab& lab, const VariantPtr& variant,
                         const proto::JobPlayer& player, uint64_t seed,
                         absl::Duration time, VariantReport& report);

}  // namespace wildzero
