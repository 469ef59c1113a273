// What rule parts remember of a game, beside its squares.
#pragma once

#include <cstdint>

#include "engine/rules/action.h"

namespace wildzero {

struct PartMemory {
  bool mid_turn() const { return moves_made > 0; }
  // A drop's is its target.
  Square last_origin() const {
    return last_move.type() == Action::kDrop ? last_move.to()
                                             : last_move.from();
  }

  // Not a wall that followed it.
  Action last_move{0};
  uint8_t moves_made = 0;  // In the turn that is under way.
  bool wall_due = false;
  uint8_t passes = 0;  // In a row.
  // A bit for each colour whose checks in a row include one that a mate needs.
  uint8_t strong_checks = 0;
  // Of `draw.counting`, in plies. Without a limit, nobody counts.
  uint8_t count = 0;
  uint8_t count_limit = 0;
};

}  // namespace wildzero
