// Playing actions that are given as text, by a person or a file.
#pragma once

#include <string_view>

#include "absl/status/status.h"
#include "engine/notation/playthrough.h"

namespace wildzero {

enum class MoveOrder : uint8_t {
  kScheduled,
  // Where the schedule only stands in for clocks, either board may move.
  kAny,
};

// A player who has to wait passes first, if `text` names the other board.
absl::Status PlayText(Playthrough& play, std::string_view text,
                      MoveOrder order = MoveOrder::kScheduled);

// The game as it stood after its first `actions`.
Playthrough Rewound(const Playthrough& play, size_t actions);

}  // namespace wildzero
