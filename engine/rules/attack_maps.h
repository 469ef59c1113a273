// All that each side attacks in one position, worked out once for the search
// and the net's inputs.
#pragma once

#include <array>

#include "engine/rules/action.h"
#include "engine/rules/position.h"

namespace wildzero {

// The squares on which one side could capture.
template <typename Bits>
struct SideAttacks {
  // Only the entries of the variant's kinds are set.
  using ByKind = std::array<Bits, kKindsIn<Bits>>;

  SideAttacks(const Position<Bits>& position, Color color);

  bool Attacks(Square square) const { return Has(attacked, square); }
  // Discovered checks, and those along bent paths, are overlooked.
  bool Checks(Action move) const {
    return Has(checking[move.arriving()], move.to());
  }

  Bits attacked = 0;
  Bits twice = 0;    // By two pieces or more.
  Bits guarded = 0;  // By a piece that is not royal.
  ByKind by_kind;
  // Where a piece would attack the enemy king by a leap or a line.
  ByKind checking;

 private:
  void Find(const Position<Bits>& position, Color color);
};

template <typename Bits>
class AttackMaps {
 public:
  explicit AttackMaps(const Position<Bits>& position)
      : sides_{{{position, kWhite}, {position, kBlack}}} {}

  const SideAttacks<Bits>& operator[](Color by) const { return sides_[by]; }

  // Whether a royal piece of the side to move stands attacked.
  bool KingIsAttacked(const Position<Bits>& position) const {
    return (position.Royals(position.side) &
            sides_[Other(position.side)].attacked) != 0;
  }

 private:
  std::array<SideAttacks<Bits>, 2> sides_;
};

extern template struct SideAttacks<Bits64>;
extern template struct SideAttacks<Bits128>;
extern template struct SideAttacks<Bits256>;

}  // namespace wildzero
