// Double steps and other initial moves, and who may take them en passant.
#pragma once

#include <vector>

#include "engine/variants/import/side_view.h"

namespace wildzero {

struct LongSteps {
  SquareSet from = 0;
  Moves moves;
};

std::vector<LongSteps> LongStepsOf(const SideView& side, const Form& form);

// The part of `steps.from` from which the piece cannot be taken en passant.
SquareSet SafeOrigins(const SideView& side, const Form& form,
                      const LongSteps& steps);

// Where this side's pieces can be taken en passant.
SquareSet ExposedSquares(const SideView& side);

// Whether it is a `pawn` in our sense.
bool TakesEnPassant(const SideView& side, const Form& form);

}  // namespace wildzero
