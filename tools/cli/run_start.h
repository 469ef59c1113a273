// Starting a run from a net, or from games that others have played.
#pragma once

#include <string>

#include "engine/util/threads.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {

// For --init. A new run takes on the net's shape.
absl::Status TakeInitialNet(const std::string& place, RunPlan& plan);

// Whether the plan can take --games.
absl::Status CheckGames(const Path& games, const RunPlan& plan);
// Gives a new run an initial net, and takes the time for that out of the
// plan's.
absl::Status LearnFromGames(const Path& games, int threads,
                            const StopSignal& stop, RunPlan& plan);

}  // namespace wildzero
