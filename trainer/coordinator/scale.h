// The settings that follow a run's size, and so its budget.
#pragma once

#include <cstdint>

#include "proto/config.pb.h"
#include "proto/run.pb.h"

namespace wildzero {

// Whether a net is widened when its run is long enough to pay for that.
bool GrowsWithBudget(const proto::NetConfig& net);
// Makes it so, unless the net cannot grow or has been told when to.
void LetGrowWithBudget(proto::NetConfig& net);

// The width that a net should have at least, after `positions` and with about
// `positions_left` to come.
int WidthFor(const proto::NetConfig& net, int64_t positions,
             double positions_left);

// For a move of self-play. `progress` runs from 0 to 1 over the run.
double SimulationsFor(const proto::RunConfig& config,
                      const proto::VariantRecord& variant, double progress);

// For a move of a rating match, after this many games of self-play.
int RatingNodesFor(const proto::RatingConfig& rating, int64_t games,
                   int simulations);

// The least time between two nets for self-play.
double PublishSecondsFor(double seconds_trained);

}  // namespace wildzero
