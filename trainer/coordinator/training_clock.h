// The time that a run has spent training, as opposed to waiting for its roles.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/time/time.h"

namespace wildzero {

// When processes of one role were there. Each counts from its first call until
// a little after its last, so a long lease counts once its worker is back.
// Times are on any steady clock.
class Attendance {
 public:
  static constexpr absl::Duration kGrace = absl::Seconds(15);

  void Note(std::string_view process, absl::Duration now);
  bool IsPresent(absl::Duration now) const {
    return !spans_.empty() && now < spans_.back().end;
  }
  // The time until `now` for which both were present. It never falls.
  absl::Duration SharedWith(const Attendance& other, absl::Duration now) const;

 private:
  struct Span {
    absl::Duration start;
    absl::Duration end;
  };

  absl::flat_hash_map<std::string, absl::Duration> first_calls_;
  std::vector<Span> spans_;  // In order, and apart.
};

struct TrainingClock {
  absl::Duration Elapsed(absl::Duration now) const {
    return trainers.SharedWith(workers, now);
  }

  Attendance trainers;
  Attendance workers;
};

}  // namespace wildzero
