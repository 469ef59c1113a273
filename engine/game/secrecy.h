// What a team may know of a table at which pieces are hidden.
#pragma once

#include <vector>

#include "engine/game/table.h"

namespace wildzero {

template <typename Bits>
struct Secrecy {
  // The pieces on one board that `team` cannot see.
  static Bits Hidden(const Table<Bits>& table, int board, Color team) {
    const MagicPosition<Bits>& position = table.boards[board].position;
    const Bits enemies = position.by_color[Other(OnBoard(board, team))];
    return table.rules().hides_enemies ? enemies
                                       : enemies & position.marked[kRing];
  }
  static bool HidesFrom(const Table<Bits>& table, Color team) {
    return Hidden(table, 0, team) != 0 ||
           (table.rules().teams.enabled && Hidden(table, 1, team) != 0);
  }

  // One board, without all that is hidden from `team`.
  static MagicPosition<Bits> SeenBoard(const Table<Bits>& table, int board,
                                       Color team);
  // The wearers of rings that are missing from it, which are known but for
  // their squares. Sorted.
  static std::vector<Piece> Unseen(const Table<Bits>& table, int board,
                                   Color team);
  // The whole table like that, and without its history.
  static Table<Bits> View(const Table<Bits>& table, Color team);
  // Equal for tables that look the same to `team`.
  static uint64_t ViewKey(const Table<Bits>& table, Color team);

  // Whether `team` is told of `action`, which is about to happen.
  static bool Shows(const Table<Bits>& table, Action action, Color team);

  // What the chooser may usefully try next, from its view alone. One of them is
  // legal, and they name no board.
  static void Tries(const Table<Bits>& table, ActionList& tries);
};

extern template struct Secrecy<Bits64>;
extern template struct Secrecy<Bits128>;

}  // namespace wildzero
