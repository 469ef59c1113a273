// Experiments on material: positions of real games, with pieces added, removed
// or exchanged at random, to be played out. Since chance chose the change, a
// fit of the outcomes shows its effect, and not why a player came by it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/util/threads.h"
#include "tools/lab/balance/piece_values.h"

namespace wildzero {

class MaterialTrials {
 public:
  // The rules must be plain. It makes fewer than `count` where `games` offer
  // too few positions to change, or if it is stopped.
  MaterialTrials(const VariantPtr& variant, const Games& games, int64_t count,
                 uint64_t seed, const StopSignal& stop);

  // As FENs, all different.
  const std::vector<std::string>& starts() const { return starts_; }
  // Of games from those.
  Clusters ClustersOf(const Games& games) const;

 private:
  std::vector<std::string> starts_;
  std::map<std::string, LogisticFit::Terms> terms_;
};

}  // namespace wildzero
