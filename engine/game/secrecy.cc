#include "engine/game/secrecy.h"

#include <algorithm>

#include "engine/game/turns.h"
#include "engine/rules/magic_moves.h"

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
  return (calls.capture + 1) | (calls.took_pawn ? 256 : 0) | calls.checks << 9 |
         calls.pawn_tries << 16;
}

// Adds the picks of the mover's unseen pieces, and leaves the tries that are
// still open and that the card allows.
template <typename Bits>
void FinishTries(const Table<Bits>& table, ActionList& tries) {
  if (table.chooser() != table.mover()) {
    for (const Piece& piece :
         Secrecy<Bits>::Unseen(table, table.turn.board, table.chooser())) {
      const Action pick =
          Action::Pick(Action::kUnseen, piece.kind, piece.marks);
      if (!tries.contains(pick)) tries.push_back(pick);
    }
  }
  if (!table.refused.empty()) {
    tries.RemoveIf([&](Action tried) {
      return std::ranges::count(table.refused, tried) > 0;
    });
  }
  tries.Prefer([&](Action tried) { return Has(table.Class(), tried.piece()); });
}

}  // namespace

template <typename Bits>
MagicPosition<Bits> Secrecy<Bits>::SeenBoard(const Table<Bits>& table,
                                             int board, Color team) {
  MagicPosition<Bits> seen = table.boards[board].position;
  const Bits hidden = Hidden(table, board, team);
  if (hidden == 0) return seen;
  for (const Square square : Each(hidden)) seen.Lift(square);
  if (seen.side != OnBoard(board, team) || Has(hidden, seen.en_passant_victim))
    seen.en_passant = 0;
  seen.quiet_plies = table.umpire.memories[team].quiet_plies;
  return seen;
}

template <typename Bits>
std::vector<Piece> Secrecy<Bits>::Unseen(const Table<Bits>& table, int board,
                                         Color team) {
  std::vector<Piece> unseen;
  const MagicPosition<Bits>& position = table.boards[board].position;
  for (const Square square :
       Each(Hidden(table, board, team) & position.marked[kRing])) {
    unseen.push_back(position.At(square));
  }
  std::ranges::sort(unseen);
  return unseen;
}

template <typename Bits>
Table<Bits> Secrecy<Bits>::View(const Table<Bits>& table, Color team) {
  const auto seen = [&](int board) {
    BoardState<Bits> state(
        SeenBoard(table, std::min(board, table.rules().boards() - 1), team));
    state.vanished = table.boards[board].vanished;
    return state;
  };
  Table<Bits> view{table.variant, {seen(0), seen(1)}, table.turn, table.umpire};
  view.umpire.memories[Other(team)] = {};
  if (table.chooser() == team) view.refused = table.refused;
  return view;
}

template <typename Bits>
uint64_t Secrecy<Bits>::ViewKey(const Table<Bits>& table, Color team) {
  uint64_t key = TurnKey(table.turn);
  for (int board = 0; board < table.rules().boards(); ++board) {
    key = SubSeed(key, SeenBoard(table, board, team).KeyWithMarks());
    for (const Piece& piece : Unseen(table, board, team))
      key = SubSeed(key, piece.kind << 8 | piece.marks);
  }
  if (table.rules().hides_enemies)
    key = SubSeed(key + table.umpire.memories[team].Key(),
                  CallsKey(table.umpire.calls));
  if (table.chooser() != team) return key;
  for (const Action tried : table.refused) key += Scramble(tried.bits() + 1);
  return key;
}

template <typename Bits>
bool Secrecy<Bits>::Shows(const Table<Bits>& table, Action action, Color team) {
  if (action.refused()) return team == table.chooser();
  const Bits hidden = Hidden(table, table.turn.board, team);
  if (action.type() == Action::kBearer || action.type() == Action::kPromotion)
    return !Has(hidden, action.to());
  if (!action.is_move() || team == table.mover()) return true;
  if (action.type() == Action::kDrop) return !Has(action.marks(), kRing);
  const Position<Bits>& position = table.position();
  const Bits rights = position.castling & position.by_color[position.side];
  return !Has(hidden, action.from()) &&
         !(action.castles() &&
           Has(hidden, CastlingRook(rights, action.from(), action.type())));
}

template <typename Bits>
void Secrecy<Bits>::Tries(const Table<Bits>& table, ActionList& tries) {
  const MagicPosition<Bits> seen =
      SeenBoard(table, table.turn.board, table.chooser());
  // With only a few pieces unseen, what looks legal usually is.
  if (!table.rules().hides_enemies) {
    Turns<Bits>::List(table, seen, tries);
    tries.Transform([](Action move) { return move.AsTry(); });
    FinishTries(table, tries);
    if (!tries.empty()) return;
  }
  Magic<Bits>::GenerateTries(seen, tries);
  Turns<Bits>::ApplyPicks(table.turn, seen, tries);
  if (table.rules().hides_enemies) {
    tries.RemoveIf(
        [&](Action tried) { return !table.umpire.LeavesHope(seen, tried); });
  }
  FinishTries(table, tries);
}

template struct Secrecy<Bits64>;
template struct Secrecy<Bits128>;

}  // namespace wildzero
