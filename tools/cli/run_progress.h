// The progress line of a run.
#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "absl/time/time.h"
#include "proto/services.pb.h"
#include "tools/cli/console.h"

namespace wildzero {

// Such as 950, 12.3k or 4.56M.
std::string ShortCount(double count);
// Such as " (1.5%)", or "" if there is no whole.
std::string Share(int64_t part, int64_t whole);
// Such as 0.693, or "-" for a loss of 0, which has not been measured.
std::string LossText(float nats);

class RunProgress {
 public:
  // `share_spent` is of this call's budget, or 0 if it has none.
  void Update(const proto::RunStatus& status, double share_spent);

 private:
  struct Reading {
    double seconds;
    int64_t positions;
    double share_spent;
  };

  std::string Describe(const proto::VariantStatus& variant, bool named,
                       bool brief) const;
  std::string TimeLeft() const;

  ProgressLine line_;
  Stopwatch clock_;
  std::deque<Reading> readings_;  // Of the last few seconds.
};

}  // namespace wildzero
