// A short match that tells which of two nets is the stronger. Ratings cannot:
// every good net sweeps the untrained player, which is all that runs share.
#pragma once

#include "absl/time/time.h"
#include "engine/nn/net.h"
#include "proto/run.pb.h"

namespace wildzero {

// The challenger's results. One of the nets may be null, for the untrained
// player. It plays pairs of games until the result is clear, but begins none
// after `deadline`. The games so far are kept in the user's cache, so a later
// call goes on from them, or plays none.
proto::MatchTally PlayOff(const NetPtr& challenger, const NetPtr& holder,
                          const Variant& variant, absl::Time deadline);

// Whether the playoff is over. Until then, a lead may be luck.
bool IsDecided(const proto::MatchTally& tally);

}  // namespace wildzero
