// Between the plain form of a position and the fast one.
#pragma once

#include "absl/status/statusor.h"
#include "engine/rules/position.h"
#include "engine/rules/setup.h"

namespace wildzero {

// Refuses a position that the rules rule out. Drops an en passant square on
// which no capture is legal.
template <typename Bits>
absl::StatusOr<Position<Bits>> FromSetup(const Tables<Bits>& tables,
                                         const Setup& setup);

template <typename Bits>
Setup ToSetup(const Position<Bits>& position);

// Offers en passant on `passed`, if a piece's long step can have passed there.
template <typename Bits>
void RestoreEnPassant(Position<Bits>& position, Bits passed);

}  // namespace wildzero
