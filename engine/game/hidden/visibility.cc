#include "engine/game/hidden/visibility.h"

#include <algorithm>

#include "engine/game/magic/magic_moves.h"
#include "engine/game/turns.h"

namespace wildzero {
namespace {

uint64_t TurnKey(const Turn& turn) {
  const uint64_t picked = turn.picked ? turn.picked->bits() : 0;
  return SubSeed(picked << 32 | turn.board | static_cast<int>(turn.stage) << 1 |
                     (turn.worst ? 16 : 0) | (turn.roll + 1) << 5 |
                     turn.passes << 10 | turn.moves_left << 13,
                 turn.number);
}

uint64_t CallsKey(const Calls& calls) {
  return (calls.capture + 1) | (calls.took_pawn ? 1 << 9 : 0) |
         calls.checks << 10 | calls.pawn_tries << 16;
}

// Adds the picks of the mover's unseen pieces, and leaves the tries that are
// still open and that the card allows.
template <typename Bits>
void FinishTries(const GameState<Bits>& state, ActionList& tries) {
  if (state.chooser() != state.mover()) {
    for (const Piece& piece :
         Visibility<Bits>::Unseen(state, state.turn.board, state.chooser())) {
      const Action pick =
          Action::Pick(Action::kUnseen, piece.kind, piece.marks);
      if (!tries.contains(pick)) tries.push_back(pick);
    }
  }
  if (!state.refused.empty()) {
    tries.RemoveIf([&](Action tried) {
      return std::ranges::count(state.refused, tried) > 0;
    });
  }
  tries.Prefer([&](Action tried) { return Has(state.Class(), tried.piece()); });
}

// Leaves what `team` can tell of the past in a position that shows its pieces.
template <typename Bits>
void ForgetEnemyMoves(Position<Bits>& seen, Color team,
                      const FogMemory<Bits>& memory) {
  seen.castling &= seen.by_color[team];
  seen.gates &= seen.by_color[team];
  if (seen.side != team) seen.en_passant = 0;
  if (seen.en_passant == 0) seen.en_passant_victim = 0;
  if (seen.side != team || !seen.memory.mid_turn())
    seen.memory.last_move = Action(0);
  seen.quiet_plies = memory.quiet_plies;
}

// A side knows its moves, which may tell of more than it sees: of what stands
// on a lame leaper's way, for one.
template <typename Bits>
uint64_t FogKey(const GameState<Bits>& state, Color team) {
  uint64_t key =
      state.fog.memories[team].Key() + state.position().memory.passes;
  if (state.chooser() != team || state.at_chance()) return key;
  ActionList moves;
  Turns<Bits>::List(state, state.position(), moves);
  for (const Action move : moves) key += Scramble(move.bits());
  return key;
}

}  // namespace

SquareSet FogOver(const Game& game, Color team) {
  if (!game.rules().fog) return 0;
  return WithGameState(game, [&](const auto& state) -> SquareSet {
    return state.position().tables->all & ~state.position().walls &
           ~state.fog.memories[team].seen;
  });
}

template <typename Bits>
MagicPosition<Bits> Visibility<Bits>::SeenBoard(const GameState<Bits>& state,
                                                int board, Color team) {
  MagicPosition<Bits> seen = state.boards[board].position;
  if (!Obscures(state, board, team)) return seen;
  const Bits hidden = Hidden(state, board, team);
  for (const Square square : Each(hidden)) seen.Lift(square);
  if (state.rules().fog) {
    ForgetEnemyMoves<Bits>(seen, team, state.fog.memories[team]);
    return seen;
  }
  if (seen.side != OnBoard(board, team) || Has(hidden, seen.en_passant_victim))
    seen.en_passant = 0;
  seen.quiet_plies = state.umpire.memories[team].quiet_plies;
  return seen;
}

template <typename Bits>
std::vector<Piece> Visibility<Bits>::Unseen(const GameState<Bits>& state,
                                            int board, Color team) {
  std::vector<Piece> unseen;
  const MagicPosition<Bits>& position = state.boards[board].position;
  for (const Square square :
       Each(Hidden(state, board, team) & position.marked[kRing])) {
    unseen.push_back(position.At(square));
  }
  std::ranges::sort(unseen);
  return unseen;
}

template <typename Bits>
GameState<Bits> Visibility<Bits>::View(const GameState<Bits>& state,
                                       Color team) {
  const auto seen = [&](int board) {
    BoardState<Bits> on_board(
        SeenBoard(state, std::min(board, state.rules().boards() - 1), team));
    on_board.vanished = state.boards[board].vanished;
    return on_board;
  };
  GameState<Bits> view{
      state.variant, {seen(0), seen(1)}, state.turn, state.umpire};
  view.umpire.memories[Other(team)] = {};
  view.fog.memories[team] = state.fog.memories[team];
  if (state.chooser() == team) view.refused = state.refused;
  return view;
}

template <typename Bits>
uint64_t Visibility<Bits>::ViewKey(const GameState<Bits>& state, Color team) {
  uint64_t key = TurnKey(state.turn);
  for (int board = 0; board < state.rules().boards(); ++board) {
    key = SubSeed(key, SeenBoard(state, board, team).KeyWithMarks());
    for (const Piece& piece : Unseen(state, board, team))
      key = SubSeed(key, piece.kind << 8 | piece.marks);
  }
  if (state.rules().fog) key = SubSeed(key, FogKey(state, team));
  if (HasUmpire(state.rules()))
    key = SubSeed(key + state.umpire.memories[team].Key(),
                  CallsKey(state.umpire.calls));
  if (state.chooser() != team) return key;
  for (const Action tried : state.refused) key += Scramble(tried.bits() + 1);
  return key;
}

template <typename Bits>
bool Visibility<Bits>::Shows(const GameState<Bits>& state, Action action,
                             Color team) {
  if (action.refused()) return team == state.chooser();
  const Bits hidden = Hidden(state, state.turn.board, team);
  if (action.type() == Action::kBearer || action.type() == Action::kPromotion)
    return !Has(hidden, action.to());
  if (!action.is_move() || team == state.mover()) return true;
  if (state.rules().fog) return false;
  if (action.type() == Action::kDrop) return !Has(action.marks(), kRing);
  const Position<Bits>& position = state.position();
  const Bits rights = position.castling & position.by_color[position.side];
  return !Has(hidden, action.from()) &&
         !(action.castles() &&
           Has(hidden, CastlingRook(rights, action.from(), action.type())));
}

template <typename Bits>
void Visibility<Bits>::Tries(const GameState<Bits>& state, ActionList& tries) {
  if (state.rules().fog) {
    Turns<Bits>::List(state, state.position(), tries);
    tries.Transform([](Action move) { return move.AsTry(); });
    return;
  }
  const MagicPosition<Bits> seen =
      SeenBoard(state, state.turn.board, state.chooser());
  // With only a few pieces unseen, what looks legal usually is.
  if (!state.rules().hides_enemies) {
    Turns<Bits>::List(state, seen, tries);
    tries.Transform([](Action move) { return move.AsTry(); });
    FinishTries(state, tries);
    if (!tries.empty()) return;
  }
  Magic<Bits>::GenerateTries(seen, tries);
  Turns<Bits>::ApplyPicks(state.turn, seen, tries);
  if (state.rules().hides_enemies) {
    tries.RemoveIf(
        [&](Action tried) { return !state.umpire.LeavesHope(seen, tried); });
  }
  FinishTries(state, tries);
}

template struct Visibility<Bits64>;
template struct Visibility<Bits128>;
template struct Visibility<Bits256>;

}  // namespace wildzero
