// The XBoard protocol's time controls.
#pragma once

#include <optional>
#include <string_view>

#include "engine/protocol/conversation.h"

namespace wildzero {

class XboardClock {
 public:
  // Whether `command` is one that Set() takes.
  static bool Knows(std::string_view command);
  // Returns false, and changes nothing, if the line makes no sense.
  bool Set(Words words);
  void NewGame();

  // For an engine that has made `moves` so far.
  SearchLimits Limits(int moves, absl::Duration overhead) const;

 private:
  bool SetLevel(Words words);

  // The protocol's default: 40 moves in five minutes.
  int moves_per_period_ = 40;
  absl::Duration period_ = absl::Minutes(5);
  absl::Duration increment_;
  absl::Duration left_ = period_;
  std::optional<absl::Duration> move_time_;
  std::optional<int64_t> depth_;
  // If not 0, time stands for this many simulations a second.
  double node_rate_ = 0;
};

}  // namespace wildzero
