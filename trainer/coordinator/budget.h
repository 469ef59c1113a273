// How much of a run's time and positions is spent.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/time/time.h"

namespace wildzero {

struct Budget {
  // The end of a call is kept for its last rating match.
  absl::Duration TrainingTime() const {
    if (time == absl::InfiniteDuration()) return time;
    return time - std::min(std::clamp(time * 0.015, absl::Seconds(2.5),
                                      absl::Minutes(1)),
                           time / 3);
  }

  bool IsOpen() const {
    return time == absl::InfiniteDuration() && positions == 0;
  }

  // Whether the run's nets must not depend on its time, or on its stops.
  bool IsRepeatable() const { return lockstep && positions > 0; }

  bool PositionsAreSpent(int64_t stored) const {
    return positions > 0 && stored >= positions;
  }
  bool IsSpent(absl::Duration elapsed, int64_t stored) const {
    return PositionsAreSpent(stored) ||
           (!IsRepeatable() && elapsed >= TrainingTime());
  }

  // Where the schedules stand, from 0 to 1. A resumed run's time is added to
  // what it has had, so its learning rate rises again by as much as it is
  // lengthened.
  double Progress(absl::Duration elapsed, int64_t stored) const {
    const bool timed = time != absl::InfiniteDuration() && !IsRepeatable();
    const auto count = static_cast<double>(stored);
    if (IsOpen())
      return count / (count + static_cast<double>(open_run_positions));
    const double by_time =
        timed ? absl::FDivDuration(earlier + elapsed, earlier + TrainingTime())
              : 0;
    const double by_positions =
        positions > 0 ? count / static_cast<double>(positions) : 0;
    return std::min(std::max(by_time, by_positions), 1.0);
  }

  // Those that a variant can expect, at the pace at which it has `made` its
  // own. A run without a limit is taken to go on for as long again.
  double PositionsLeft(int64_t made, double progress) const {
    const auto count = static_cast<double>(made);
    return IsOpen() || progress == 0 ? count
                                     : count * (1 - progress) / progress;
  }

  absl::Duration time = absl::InfiniteDuration();  // For this call.
  absl::Duration earlier;                          // Spent in earlier calls.
  int64_t positions = 0;  // For the whole run; 0 is no limit.
  int64_t open_run_positions = 1;
  bool lockstep = false;
};

}  // namespace wildzero
