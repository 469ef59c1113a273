#include "engine/game/teams/mate_bonus.h"

#include "engine/game/magic/board_events.h"
#include "engine/game/magic/magic_moves.h"

namespace wildzero {
namespace {

template <typename Bits>
Bits CheckersOf(const Position<Bits>& position) {
  Bits checkers = 0;
  for (const Square king : Each(GuardedKings(position, position.side))) {
    checkers |= Checkers(position, king, position.side, position.occupied());
  }
  return checkers;
}

// The board without its fairy pieces, items and cylinder.
template <typename Bits>
MagicPosition<Bits> Orthodox(const Variant& variant,
                             MagicPosition<Bits> position) {
  for (const Kind kind :
       Each(position.rules(position.side).kinds & ~variant.native_kinds())) {
    position.AddToHand(position.side, kind,
                       -position.hands[position.side][kind]);
  }
  for (const Square square : Each(position.occupied())) {
    if (!Has(variant.native_kinds(), position.kind_on[square]))
      position.Lift(square);
  }
  position.marked = {};
  position.marked_in_hand.clear();
  BoardEvents<Bits>::Reshape(
      position,
      variant.TablesOf<Bits>(position.rules().shape & ~kCylinderShape));
  return position;
}

// Whether something unorthodox gives the check, or is needed for the mate.
template <typename Bits>
bool MateIsForeign(const Variant& variant,
                   const MagicPosition<Bits>& position) {
  const Rules& rules = position.rules();
  const Bits checkers = CheckersOf<Bits>(position);
  const Bits extra_row =
      (rules.shape & kTallShape) == 0
          ? 0
          : static_cast<Bits>(rules.board.Rank(ExtraRank(rules.board)));
  if ((checkers & position.AnyMarked()) != 0 ||
      ((checkers | position.Royals(position.side)) & extra_row) != 0) {
    return true;
  }
  const MagicPosition<Bits> orthodox = Orthodox(variant, position);
  return (checkers & ~CheckersOf<Bits>(orthodox)) != 0 ||
         Magic<Bits>::HasMove(orthodox);
}

}  // namespace

template <typename Bits>
uint8_t MateBonus<Bits>::Points(const GameState<Bits>& state, int board,
                                Ending ending) {
  if (!state.rules().teams.bonus_points) return 0;
  // A king falls only where an event has exposed it.
  if (ending == Ending::kKingLost) return state.rules().gifts.empty() ? 0 : 1;
  if (ending != Ending::kCheckmate) return 0;
  const Blow& blow = state.boards[board].blow;
  const bool foreign =
      blow.foreign ||
      MateIsForeign(*state.variant, state.boards[board].position);
  return (blow.moved ? 1 : 0) + (foreign ? 1 : 0) + (blow.harmless ? 1 : 0);
}

template <typename Bits>
Blow MateBonus<Bits>::BlowOf(const Variant& variant,
                             const MagicPosition<Bits>& after, Action move,
                             Marks marks) {
  if (!Magic<Bits>::InCheck(after, after.side)) return {};
  const SideRules& mover = after.rules(Other(after.side));
  const bool casts = Has(mover.spellcasters(), move.piece());
  const Square stands = casts && move.captures() ? move.from() : move.to();
  const bool can_capture =
      !casts && std::ranges::any_of(mover.pieces[move.arriving()].strides,
                                    &Stride::capture);
  return {.moved = move.type() != Action::kDrop,
          .foreign = marks != 0 || !Has(variant.native_kinds(), move.piece()),
          .harmless = !can_capture && !Has(CheckersOf<Bits>(after), stands)};
}

template struct MateBonus<Bits64>;
template struct MateBonus<Bits128>;
template struct MateBonus<Bits256>;

}  // namespace wildzero
