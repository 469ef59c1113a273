#include "engine/game/verdicts.h"

#include "engine/rules/magic_moves.h"
#include "engine/rules/upheavals.h"

namespace wildzero {
namespace {

constexpr int kSeats = 4;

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
  Upheavals<Bits>::Reshape(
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

template <typename Bits>
uint8_t BonusPoints(const Table<Bits>& table, int board, Ending ending) {
  if (!table.rules().teams.bonus_points) return 0;
  // A king falls only where an event has exposed it.
  if (ending == Ending::kKingLost) return table.rules().gifts.empty() ? 0 : 1;
  if (ending != Ending::kCheckmate) return 0;
  const Blow& blow = table.boards[board].blow;
  const bool foreign =
      blow.foreign ||
      MateIsForeign(*table.variant, table.boards[board].position);
  return (blow.moved ? 1 : 0) + (foreign ? 1 : 0) + (blow.harmless ? 1 : 0);
}

// From the colours of one board to the teams.
template <typename Bits>
Outcome ForTeams(const Table<Bits>& table, int board, Outcome outcome) {
  if (!outcome.over() || outcome.result == Result::kDraw) return outcome;
  const Color winner = outcome.result == Result::kWhiteWins ? kWhite : kBlack;
  return {WinFor(OnBoard(board, winner)), outcome.ending,
          BonusPoints(table, board, outcome.ending)};
}

// Mate, or a stalemate that ends the game.
template <typename Bits>
Outcome LackOfMoves(const Table<Bits>& table, int board, bool quick) {
  const MagicPosition<Bits>& position = table.boards[board].position;
  const TeamRules& teams = table.rules().teams;
  const SideRules& side = position.rules(position.side);
  // Without waiting, a player has until its own turn, and its cards, to be
  // saved.
  const bool due = board == table.turn.board &&
                   (table.turn.stage == Stage::kMove || !table.rules().deck);
  if (!due && !teams.waiting) return {};
  if (Magic<Bits>::InCheck(position, position.side)) {
    if (Magic<Bits>::HasMove(position) ||
        (teams.waiting && side.drops && Magic<Bits>::Blocks(position) != 0)) {
      return {};
    }
    return {Judge<Bits>(position, side.checkmated, position.side),
            Ending::kCheckmate};
  }
  const bool draws = side.stalemated == Verdict::kDraws;
  if ((draws && (quick || teams.enabled)) || Magic<Bits>::HasMove(position))
    return {};
  return {Judge<Bits>(position, side.stalemated, position.side),
          Ending::kStalemate};
}

template <typename Bits>
bool NobodyCanMove(const Table<Bits>& table, bool quick) {
  if (!table.rules().teams.waiting) return table.turn.passes >= kSeats;
  return !quick && !Magic<Bits>::HasMove(table.boards[0].position) &&
         !Magic<Bits>::HasMove(table.boards[1].position);
}

}  // namespace

template <typename Bits>
Outcome Verdicts<Bits>::Final(const Table<Bits>& table, bool quick) {
  const Rules& rules = table.rules();
  for (int board = 0; board < rules.boards(); ++board) {
    Outcome end = SpecialEnding<Bits>(table.boards[board].position);
    if (!end.over()) end = LackOfMoves(table, board, quick);
    if (end.over()) return ForTeams(table, board, end);
  }
  if (NobodyCanMove(table, quick)) return {Result::kDraw, Ending::kStalemate};
  if (rules.progressive && table.turn.number > rules.last_turn)
    return {Result::kDraw, Ending::kMoveCap};
  return {};
}

template <typename Bits>
Outcome Verdicts<Bits>::Any(const Table<Bits>& table, bool quick) {
  if (const Outcome end = Final(table, quick); end.over()) return end;
  const Rules& rules = table.rules();
  int plies = 0;
  for (int board = 0; board < rules.boards(); ++board) {
    const BoardState<Bits>& state = table.boards[board];
    const Outcome end = state.history.template Draw<Bits>(state.position);
    if (end.over()) return ForTeams(table, board, end);
    plies += state.position.ply();
  }
  if (rules.max_plies > 0 && plies >= rules.max_plies)
    return {Result::kDraw, Ending::kMoveCap};
  return {};
}

template <typename Bits>
Blow Verdicts<Bits>::BlowOf(const Variant& variant,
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

template struct Verdicts<Bits64>;
template struct Verdicts<Bits128>;

}  // namespace wildzero
