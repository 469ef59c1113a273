#include "engine/game/turns.h"

#include <vector>

#include "engine/game/chance/chance_rules.h"
#include "engine/game/magic/magic_moves.h"
#include "engine/game/teams/mate_bonus.h"

namespace wildzero {
namespace {

// The pick of the piece that plays `move`, if its owner decides where it goes.
template <typename Bits>
std::optional<Action> PickFor(const MagicPosition<Bits>& position,
                              Action move) {
  const Color us = position.side;
  const bool drops = move.type() == Action::kDrop;
  Square square = move.from();
  if (move.castles() && !Has(position.marked[kRing], square)) {
    const Square rook = CastlingRook(position.castling & position.by_color[us],
                                     square, move.type());
    if (Has(position.marked[kRing], rook)) square = rook;
  }
  const Kind kind = drops ? move.piece() : position.kind_on[square];
  const Marks marks = drops ? move.marks() : position.MarksOn(square);
  if (!Has(marks, kRing) && !Has(marks, kIntelligent) &&
      !Has(position.rules(us).intelligent, kind)) {
    return std::nullopt;
  }
  if (drops) return Action::Pick(Action::kInHand, kind, marks);
  if (Has(marks, kRing)) return Action::Pick(Action::kUnseen, kind, marks);
  return Action::Pick(Action::kOnBoard, kind, marks, square);
}

// Hands the turn back to the side that has just moved, if its series goes on.
template <typename Bits>
void ContinueSeries(GameState<Bits>& state) {
  MagicPosition<Bits>& position = state.position();
  Turn& turn = state.turn;
  if (--turn.moves_left == 0 || Magic<Bits>::InCheck(position, position.side)) {
    turn.moves_left = ++turn.number;
    return;
  }
  position.side = Other(position.side);
  position.move_number -= position.side;
  position.en_passant = 0;
}

template <typename Bits>
void HandOut(GameState<Bits>& state, Color captor, const Piece& spoils) {
  if (state.rules().teams.enabled) {
    state.boards[1 - state.turn.board].position.Receive(
        Other(captor), spoils.kind, spoils.marks);
  } else {
    state.position().Receive(captor, spoils.kind, spoils.marks);
  }
}

template <typename Bits>
void PlayMove(GameState<Bits>& state, Action move) {
  const Rules& rules = state.rules();
  BoardState<Bits>& board = state.boards[state.turn.board];
  MagicPosition<Bits>& position = board.position;
  const Color us = position.side;
  const Square victim =
      move.captures() ? Magic<Bits>::VictimSquare(position, move) : kNoSquare;
  const bool takes_pawn =
      move.captures() &&
      Has(position.rules(Other(us)).pawns, position.kind_on[victim]);
  const std::optional<Piece> spoils = Magic<Bits>::Spoils(position, move);
  const Marks marks = move.type() == Action::kDrop
                          ? move.marks()
                          : position.MarksOn(move.from());

  Magic<Bits>::MakeMove(position, move);
  if (spoils) HandOut(state, us, *spoils);
  if (position.marked[kRing] == 0) board.vanished = 0;
  if (rules.teams.bonus_points)
    board.blow = MateBonus<Bits>::BlowOf(*state.variant, position, move, marks);
  if (rules.progressive) ContinueSeries(state);
  if (HasUmpire(rules))
    state.umpire.Follow(position, us, move, victim, takes_pawn);
}

template <typename Bits>
void PlayInFog(GameState<Bits>& state, Action move) {
  const Position<Bits> before = state.position();
  PlayMove(state, move);
  state.fog.Follow(before, state.position());
}

// A side that could put a wall on any empty square would learn where the enemy
// is.
template <typename Bits>
void KeepWallsInSight(Bits seen, ActionList& actions) {
  actions.Prefer([&](Action action) {
    return action.type() != Action::kWall || Has(seen, action.to());
  });
}

// `acted` is the colour that has just had its turn.
template <typename Bits>
void NextTurn(GameState<Bits>& state, Color acted) {
  const Rules& rules = state.rules();
  Turn& turn = state.turn;
  if (rules.magic && acted == kBlack && turn.board == rules.boards() - 1)
    ChanceRules<Bits>::EndRound(state);
  if (rules.teams.enabled && (acted == kBlack || !rules.teams.board_by_board))
    turn.board = 1 - turn.board;
  state.BeginTurn();
}

}  // namespace

template <typename Bits>
void Turns<Bits>::ApplyPicks(const Turn& turn,
                             const MagicPosition<Bits>& position,
                             ActionList& moves) {
  if (turn.picked) {
    moves.RemoveIf(
        [&](Action move) { return PickFor(position, move) != turn.picked; });
    return;
  }
  const bool any_decide =
      position.rules(position.side).intelligent != 0 ||
      !position.marked_in_hand.empty() ||
      (position.AnyMarked() & position.by_color[position.side]) != 0;
  if (!turn.worst || !any_decide) return;
  absl::InlinedVector<Action, 8> picks;
  moves.RemoveIf([&](Action move) {
    const std::optional<Action> pick = PickFor(position, move);
    if (pick && std::ranges::count(picks, *pick) == 0) picks.push_back(*pick);
    return pick.has_value();
  });
  for (const Action pick : picks) moves.push_back(pick);
}

template <typename Bits>
void Turns<Bits>::List(const GameState<Bits>& state,
                       const MagicPosition<Bits>& position,
                       ActionList& actions) {
  Magic<Bits>::GenerateMoves(position, state.Class(), actions);
  if (state.rules().fog && state.rules().places_walls())
    KeepWallsInSight(state.fog.memories[position.side].seen, actions);
  if (actions.empty()) {
    if (state.rules().teams.enabled) actions.push_back(Action::Pass());
  } else {
    ApplyPicks(state.turn, position, actions);
    if (state.TimeLead() > 0) actions.push_back(Action::Pass());
  }
}

template <typename Bits>
void Turns<Bits>::Apply(GameState<Bits>& state, Action action) {
  const Rules& rules = state.rules();
  Turn& turn = state.turn;
  state.refused.clear();
  if (action.type() == Action::kPick) {
    turn.picked = action;
    return;
  }
  BoardState<Bits>& board = state.boards[turn.board];
  const Color side = board.position.side;
  if (int16_t& clock = turn.clocks[turn.board][side]; clock > 0) --clock;
  if (action.type() == Action::kPass && rules.teams.waiting) {
    turn.board = 1 - turn.board;
    state.BeginTurn();
    return;
  }
  if (action.type() == Action::kPass) {
    HandOverTurn<Bits>(board.position);
    ++turn.passes;
  } else {
    rules.fog ? PlayInFog(state, action) : PlayMove(state, action);
    turn.passes = 0;
  }
  if (!board.position.memory.mid_turn()) NextTurn(state, side);
  if (turn.unscheduled && rules.teams.clock == 0)
    turn.board = state.ScheduledBoard();
  // A longer series is another position, so progressive games never repeat.
  if (rules.repetitions > 0 && !rules.progressive) {
    board.repetitions.template Push<Bits>(board.position,
                                          board.position.KeyWithMarks());
  }
}

template struct Turns<Bits64>;
template struct Turns<Bits128>;
template struct Turns<Bits256>;

}  // namespace wildzero
