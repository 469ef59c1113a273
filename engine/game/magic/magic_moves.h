// Check and moves where there may be items, spells, bombs and ownerless pieces.
// Under rules without magic, these go the fast way.
#pragma once

#include <optional>

#include "engine/game/magic/magic_position.h"
#include "engine/rules/action.h"

namespace wildzero {

inline constexpr KindSet kAllKinds = ~KindSet{0};

template <typename Bits>
struct Magic {
  static bool InCheck(const MagicPosition<Bits>& position, Color color);
  // The empty squares on which any piece would end the check on the side to
  // move.
  static Bits Blocks(const MagicPosition<Bits>& position);

  static bool HasMove(const MagicPosition<Bits>& position);
  // The legal moves of `preferred` kinds, or all legal moves if they have none.
  static void GenerateMoves(const MagicPosition<Bits>& position,
                            KindSet preferred, ActionList& moves);
  // Every move that could be legal if there were unseen pieces on the squares
  // that look empty, each as a try.
  static void GenerateTries(const MagicPosition<Bits>& seen, ActionList& tries);

  // Where the piece stands that a capture or a spell is aimed at.
  static Square VictimSquare(const Position<Bits>& position, Action move) {
    return move.type() == Action::kEnPassant ? position.en_passant_victim
                                             : move.to();
  }
  // What `move` wins for a hand, in the colour that it had.
  static std::optional<Piece> Spoils(const MagicPosition<Bits>& position,
                                     Action move);
  // Leaves it to the caller to hand out the spoils.
  static void MakeMove(MagicPosition<Bits>& position, Action move);
  // Takes the ring from each piece that attacks an enemy king.
  static void RevealCheckers(MagicPosition<Bits>& position);
};

extern template struct Magic<Bits64>;
extern template struct Magic<Bits128>;
extern template struct Magic<Bits256>;

}  // namespace wildzero
