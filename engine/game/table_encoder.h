// Tells a net about a table, as far as the chooser may know it.
#pragma once

#include <span>

#include "engine/game/table.h"
#include "engine/net/feature_set.h"

namespace wildzero {

// `rows` needs room for each of `moves`.
template <typename Bits>
void EncodeTable(const Table<Bits>& table, Inputs& inputs,
                 std::span<const Action> moves, MoveRows* rows);

}  // namespace wildzero
