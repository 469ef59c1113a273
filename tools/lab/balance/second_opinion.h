// Has another player repeat the main measurement.
#pragma once

#include <string>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

// `series` has the player, which goes by `name`. It takes over from the
// openings of `own` games, since an engine would repeat itself.
absl::Status AddSecondOpinion(Lab& lab, const std::string& name, Series series,
                              const Games& own, absl::Duration time,
                              VariantReport& report);

}  // namespace wildzero
