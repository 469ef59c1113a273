// A short match that tells which of two nets is the stronger. Ratings cannot:
// every good net sweeps the untrained player, which is all that runs share.
#pragma once

#include "absl/time/time.h"
#include "engine/arena/player.h"
#include "engine/nn/net.h"
#include "proto/config.pb.h"
#include "proto/run.pb.h"

namespace wildzero {

// How one side of a playoff thinks.
struct PlayoffTerms {
  proto::SearchConfig search;
  Allowance allowance;
};

// Two nets that play by alpha-beta under a clock do so here too, since a small
// MCTS can rank them the other way.
PlayoffTerms TermsFor(const NetPtr& net, const NetPtr& opponent,
                      const Rules& rules);

// The challenger's results. One of the nets may be null, for the untrained
// player. It plays pairs of games until the result is clear, but begins none
// after `deadline`. The games so far are kept in the user's cache, so a later
// call goes on from them, or plays none.
proto::MatchTally PlayOff(const NetPtr& challenger, const NetPtr& holder,
                          const Variant& variant, absl::Time deadline);

// Whether the playoff is over. Until then, a lead may be luck.
bool IsDecided(const proto::MatchTally& tally);

}  // namespace wildzero
