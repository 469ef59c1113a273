// Kriegspiel's umpire: what it calls, and what each side can work out from
// that.
#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/action.h"
#include "engine/rules/position.h"
#include "engine/rules/setup.h"

namespace wildzero {

inline bool HasUmpire(const Rules& rules) {
  return rules.hides_enemies && !rules.fog;
}

// What both sides hear after a move.
struct Calls {
  // As seen from the king. A check from off its lines is called as a knight's.
  enum Check : uint8_t { kRank, kFile, kLongDiagonal, kShortDiagonal, kKnight };

  bool operator==(const Calls&) const = default;

  Square capture = kNoSquare;
  bool took_pawn = false;
  uint8_t checks = 0;  // One bit for each Check.
  int pawn_tries = 0;  // The legal pawn captures of the side to move.
};

// What one side keeps in mind. It follows from its own pieces and the calls.
template <typename Bits>
struct Memory {
  uint64_t Key() const {
    return SubSeed(Fold(king_squares) + 3 * Fold(struck),
                   enemy_pawns | enemy_pieces << 8 | checks_given << 16);
  }

  Bits king_squares = 0;  // Where the enemy king may be.
  Bits struck = 0;        // Where enemies have captured, and may still stand.
  // As far as the calls tell, since a promotion is silent.
  int enemy_pawns = 0;
  int enemy_pieces = 0;  // The king included.
  int checks_given = 0;  // By its last move.
  int quiet_plies = 0;   // At most.
};

template <typename Bits>
struct Umpire {
  // A side knows how many pawns and pieces it faces. It knows where they are
  // only if all that it sees is as in `model`, the variant's start.
  void Open(const Position<Bits>& position, const Setup& model);
  // `mover` has played `move`, taking the piece on `victim`, if any.
  void Follow(const Position<Bits>& after, Color mover, Action move,
              Square victim, bool took_pawn);

  // The side to move has tried a move that is not legal.
  void HearRefusal(const Position<Bits>& position, Action tried);

  // Whether `us` has only a king to face, which steps as in chess, so that its
  // squares follow from the calls exactly.
  bool FacesLoneKing(const Position<Bits>& position, Color us) const;
  // The squares on which such a king makes a try illegal.
  static Bits Obstructing(const Position<Bits>& position, Action tried);

  static uint8_t CheckCalls(const Position<Bits>& position);
  static int PawnTries(const Position<Bits>& position);
  // Whether `color` cannot tell `position` from `model`.
  static bool LooksLikeStart(const Position<Bits>& position, Color color,
                             const Setup& model);

  // Whether the calls leave a chance that this try, from the side to move in
  // `seen`, is legal.
  bool LeavesHope(const Position<Bits>& seen, Action tried) const;

  Calls calls;
  std::array<Memory<Bits>, 2> memories;
};

extern template struct Umpire<Bits64>;
extern template struct Umpire<Bits128>;
extern template struct Umpire<Bits256>;

}  // namespace wildzero
