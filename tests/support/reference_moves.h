// A slow move generator to hold the fast one against. It walks a plain array of
// squares by coordinates, and shares no tables or bitboard tricks with it.
#pragma once

#include <vector>

#include "engine/rules/action.h"
#include "engine/rules/rules.h"
#include "engine/rules/setup.h"

namespace wildzero {

// What the last move left open to en passant.
struct PassedOver {
  std::vector<Square> squares;
  Square victim = kNoSquare;
};

// Sorted. Takes no account of dice, or of whether the game is over.
std::vector<Action> ReferenceMoves(const Rules& rules, const Setup& setup,
                                   const PassedOver& passed,
                                   bool kings_may_face);

// The board and hands after `move`, with the other side to move.
Setup ReferenceMake(const Rules& rules, Setup setup, const PassedOver& passed,
                    Action move);

// `setup` is the position before `move`.
PassedOver ReferencePassedOver(const Rules& rules, const Setup& setup,
                               Action move);

}  // namespace wildzero
