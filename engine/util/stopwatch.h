// Elapsed time, unaffected by changes to the system's clock.
#pragma once

#include <chrono>

#include "absl/time/time.h"

namespace wildzero {

class Stopwatch {
 public:
  absl::Duration Elapsed() const {
    return absl::FromChrono(Clock::now() - start_);
  }
  double Seconds() const { return absl::ToDoubleSeconds(Elapsed()); }
  void Restart() { start_ = Clock::now(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

}  // namespace wildzero
