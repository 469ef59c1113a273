#include "engine/game/verdicts.h"

#include "engine/game/magic/magic_moves.h"
#include "engine/game/teams/mate_bonus.h"

namespace wildzero {
namespace {

constexpr int kSeats = 4;

// From the colours of one board to the teams.
template <typename Bits>
Outcome ForTeams(const GameState<Bits>& state, int board, Outcome outcome) {
  if (!outcome.over() || outcome.result == Result::kDraw) return outcome;
  const Color winner = outcome.result == Result::kWhiteWins ? kWhite : kBlack;
  return {WinFor(OnBoard(board, winner)), outcome.ending,
          MateBonus<Bits>::Points(state, board, outcome.ending)};
}

// For a side to move that is in check, and has no way out.
template <typename Bits>
Outcome Checkmate(const Position<Bits>& position) {
  const Verdict verdict = position.rules(position.side).checkmated;
  return {Judge(position, verdict, position.side), Ending::kCheckmate};
}

// Mate, or a stalemate that ends the game.
template <typename Bits>
Outcome LackOfMoves(const GameState<Bits>& state, int board, bool quick) {
  const MagicPosition<Bits>& position = state.boards[board].position;
  const TeamRules& teams = state.rules().teams;
  const SideRules& side = position.rules(position.side);
  // Without waiting, a player has until its own turn, and its cards, to be
  // saved.
  const bool due = board == state.turn.board &&
                   (state.turn.stage == Stage::kMove || !state.rules().deck);
  if (!due && !teams.waiting) return {};
  if (Magic<Bits>::InCheck(position, position.side)) {
    if (Magic<Bits>::HasMove(position) ||
        (teams.waiting && side.drops && Magic<Bits>::Blocks(position) != 0)) {
      return {};
    }
    return Checkmate<Bits>(position);
  }
  const bool draws = side.stalemated == Verdict::kDraws;
  if ((draws && (quick || teams.enabled)) || Magic<Bits>::HasMove(position))
    return {};
  return {Judge<Bits>(position, side.stalemated, position.side),
          Ending::kStalemate};
}

template <typename Bits>
bool NobodyCanMove(const GameState<Bits>& state, bool quick) {
  if (!state.rules().teams.waiting) return state.turn.passes >= kSeats;
  // With clocks, both boards wait for a flag to fall.
  return !quick && state.rules().teams.clock == 0 &&
         !Magic<Bits>::HasMove(state.boards[0].position) &&
         !Magic<Bits>::HasMove(state.boards[1].position);
}

}  // namespace

template <typename Bits>
Outcome Verdicts<Bits>::Final(const GameState<Bits>& state, bool quick) {
  const Rules& rules = state.rules();
  for (int board = 0; board < rules.boards(); ++board) {
    Outcome end = SpecialEnding<Bits>(state.boards[board].position);
    if (!end.over()) end = LackOfMoves(state, board, quick);
    if (end.over()) return ForTeams(state, board, end);
  }
  if (rules.teams.clock > 0 &&
      state.turn.clocks[state.turn.board][state.position().side] == 0)
    return {WinFor(Other(state.mover())), Ending::kTime};
  if (NobodyCanMove(state, quick)) return {Result::kDraw, Ending::kStalemate};
  if (rules.progressive && state.turn.number > rules.last_turn)
    return {Result::kDraw, Ending::kMoveCap};
  return {};
}

template <typename Bits>
Outcome Verdicts<Bits>::Any(const GameState<Bits>& state, bool quick) {
  if (const Outcome end = Final(state, quick); end.over()) return end;
  const Rules& rules = state.rules();
  int plies = 0;
  for (int board = 0; board < rules.boards(); ++board) {
    const BoardState<Bits>& on_board = state.boards[board];
    const Outcome end =
        on_board.repetitions.template Draw<Bits>(on_board.position);
    if (end.over()) return ForTeams(state, board, end);
    plies += on_board.position.ply();
  }
  if (rules.max_plies > 0 && plies >= rules.max_plies)
    return {Result::kDraw, Ending::kMoveCap};
  return {};
}

template <typename Bits>
bool Verdicts<Bits>::IsMated(const MagicPosition<Bits>& position) {
  return Magic<Bits>::InCheck(position, position.side) &&
         !Magic<Bits>::HasMove(position);
}

template <typename Bits>
Outcome Verdicts<Bits>::PendingMate(const GameState<Bits>& state) {
  const Rules& rules = state.rules();
  if (rules.teams.waiting || (!rules.teams.enabled && !rules.deck)) return {};
  for (int i = 0; i < rules.boards(); ++i) {
    const int board = (state.turn.board + i) % rules.boards();
    const MagicPosition<Bits>& position = state.boards[board].position;
    if (IsMated(position))
      return ForTeams(state, board, Checkmate<Bits>(position));
  }
  return {};
}

template struct Verdicts<Bits64>;
template struct Verdicts<Bits128>;
template struct Verdicts<Bits256>;

}  // namespace wildzero
