// The turns and reflections of the board that leave an ending as it is.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/rules/position.h"

namespace wildzero {

// Where each square goes.
using SquareMap = std::array<uint8_t, kMaxSquares>;

// For the pieces of `position`, wherever they stand. The identity is first.
template <typename Bits>
std::vector<SquareMap> SymmetriesOf(const Position<Bits>& position);

}  // namespace wildzero
