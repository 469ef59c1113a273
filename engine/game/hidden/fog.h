// Fog of war: what each side sees, and what it keeps in mind of that.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/position.h"
#include "engine/rules/setup.h"

namespace wildzero {

// It follows from all that one side has seen, and from nothing else.
template <typename Bits>
struct FogMemory {
  uint64_t Key() const;

  Bits seen = 0;    // Now.
  Bits lately = 0;  // At any time since its last turn began.
  // Squares that held an enemy when they were last seen, or where one captured.
  Bits traces = 0;
  Bits lost = 0;  // Where its pieces have been taken since its last action.
  // By square of `traces`; kNoKind for a captor that was never seen.
  std::array<uint8_t, kSquaresIn<Bits>> kind_on{};
  // The enemies that are left, by kind. The total is exact, but a promotion
  // counts only once it has come to light.
  std::array<uint8_t, kKindsIn<Bits>> enemies{};
  Square king = kNoSquare;  // Where the enemy's was last seen.
  int quiet_plies = 0;      // At most.
};

template <typename Bits>
struct Fog {
  // The squares that the pieces of `color` stand on, or could move to or
  // capture on if it were its turn and no move were forbidden.
  static Bits Sight(const Position<Bits>& position, Color color);
  // The squares outside `seen` that must hold an enemy, since a piece of
  // `color` could otherwise step there. Reads no hidden piece.
  static Bits Blockers(const Position<Bits>& position, Color color, Bits seen);
  // About how unlikely it is that a piece has gone from one square to another.
  static int Remoteness(const Tables<Bits>& tables, Piece piece, Square from,
                        Square to);

  // A side knows which pieces it faces. It takes them to stand as in `model`,
  // the variant's start, if its own do.
  void Open(const Position<Bits>& position, Color color, const Setup& model);
  // One action of the side to move in `before` has led to `after`.
  void Follow(const Position<Bits>& before, const Position<Bits>& after);
  // Notes what `color` sees in `position`.
  void Look(const Position<Bits>& position, Color color);

  std::array<FogMemory<Bits>, 2> memories;
};

extern template struct FogMemory<Bits64>;
extern template struct FogMemory<Bits128>;
extern template struct FogMemory<Bits256>;
extern template struct Fog<Bits64>;
extern template struct Fog<Bits128>;
extern template struct Fog<Bits256>;

}  // namespace wildzero
