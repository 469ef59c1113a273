// The nets that a place holds for a variant, and what is known of them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/nn/net.h"
#include "engine/player/folders.h"
#include "proto/run.pb.h"

namespace wildzero {

// The place that stands for configs/nets.
inline constexpr std::string_view kShipped = "shipped";

struct KnownNet {
  // Such as "runs/a/coordinator/nets/a-0003.wznet (+812 Elo over untrained)".
  std::string Name() const;

  NetPtr net;  // Null for the untrained player.
  Path file = {};
  bool shipped = false;
  proto::KeptNet kept = {};  // Its run's record of it, if it is from a run.
  bool borrowed = false;  // `file` is for other rules, and `net` made from it.
};

struct FoundNets {
  std::vector<KnownNet> nets;
  // Why the net that `place` names, or one in its folder, cannot be used.
  std::vector<absl::Status> errors;
};

// A file, a run and kShipped each offer one net. A folder offers those of its
// files and runs that have the variant's rules.
FoundNets NetsIn(const std::string& place, const Variant& variant);

// Whether `place` is a net file or a run, and not kShipped or a folder.
bool NamesOneNet(const std::string& place);

// By the rating matches of its run. A net that has played none is not.
bool IsWeakerThanUntrained(const proto::KeptNet& net);
// Whether those matches show that it is not, so that it may be called best.
bool DeservesTitle(const proto::KeptNet& net);
// Such as "+812 Elo over untrained", or "not rated".
std::string StrengthText(const proto::KeptNet& net);

}  // namespace wildzero
