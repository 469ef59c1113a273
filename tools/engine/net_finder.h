// Finds the net that a user means: the strongest that is known for the rules.
// docs/engine.md states the rule for users.
#pragma once

#include <string>
#include <vector>

#include "absl/time/time.h"
#include "tools/engine/known_net.h"

namespace wildzero {

// How long playoffs may keep a user waiting.
inline constexpr absl::Duration kPlayoffTime = absl::Milliseconds(1500);

struct NetChoice {
  KnownNet chosen = {nullptr};
  // For each other net, the evidence against it.
  std::vector<std::string> outplayed = {};
  // Why nets that the user may have meant could not be used.
  std::vector<std::string> errors = {};
};

// The rule. A net that its run rates below the untrained player is out. The
// shipped net, or else the highest rated, holds the title until another
// outscores it in a playoff. An unrated holder must not lose to the untrained
// player.
NetChoice Strongest(std::vector<KnownNet> nets, const Variant& variant,
                    absl::Duration patience = kPlayoffTime);

// The net to play or analyse with, from the first of `places` that has any for
// the variant; "" stands for runs/. A file or a run is taken at the user's
// word. The nets of a folder compete with the shipped one, which also plays
// where the places have none. Failing all, the nearest shipped net is borrowed.
NetChoice ChooseNet(const std::vector<std::string>& places,
                    const Variant& variant);

// The strongest net in `place` itself, however weak: for measuring it, or
// training on from it. `place` is a file, a run, a folder of either, or
// kShipped, which may lend one.
absl::StatusOr<KnownNet> FindKnownNet(const std::string& place,
                                      const Variant& variant);
absl::StatusOr<NetPtr> FindNet(const std::string& place,
                               const Variant& variant);

// The net in a file, or the best net of a run's first variant.
absl::StatusOr<NetPtr> FindAnyNet(const Path& where);

// The name of a variant that has a net in a folder, which is "" or "shipped"
// for the shipped one. It is the default variant if that has a net, or none
// has.
std::string FirstWithNet(const std::string& folder);

}  // namespace wildzero
