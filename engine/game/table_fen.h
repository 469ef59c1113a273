// A table as FENs, whose last fields hold the state of its turn.
// docs/notation.md lists them.
#pragma once

#include <span>

#include "absl/status/statusor.h"
#include "engine/game/table.h"

namespace wildzero {

// A board as it was read, and the rules that it was read under.
struct ShapedSetup {
  Setup setup;
  Shape shape = 0;
};

template <typename Bits>
struct TableFen {
  // One setup for each board.
  static absl::StatusOr<Table<Bits>> Read(const Variant& variant,
                                          std::span<const ShapedSetup> setups);
  static Setup Snapshot(const Table<Bits>& table, int board);
};

extern template struct TableFen<Bits64>;
extern template struct TableFen<Bits128>;

}  // namespace wildzero
