// A match that is cut into leases.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/time/time.h"
#include "proto/run.pb.h"

namespace wildzero {

class RatingMatch {
 public:
  struct Part {
    uint64_t lease;
    int games;
    absl::Duration free_at;  // When its lease runs out.
    bool done;
  };

  // Its leases are numbered from `first_lease`.
  RatingMatch(int games, uint64_t first_lease);

  // A part that nobody is playing, or whose lease has run out. Times are on any
  // steady clock.
  std::optional<Part> Lease(absl::Duration now, absl::Duration term);
  // Ignores a lease that is not ours or is done already, and a tally that does
  // not add up.
  void Finish(uint64_t lease, const proto::MatchTally& tally);

  bool done() const;
  const proto::MatchTally& tally() const { return tally_; }

 private:
  std::vector<Part> parts_;
  proto::MatchTally tally_;
};

}  // namespace wildzero
