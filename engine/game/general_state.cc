#include "engine/game/general_state.h"

#include "engine/game/fortune.h"
#include "engine/game/secrecy.h"
#include "engine/game/table_encoder.h"
#include "engine/game/turns.h"
#include "engine/game/verdicts.h"

namespace wildzero {

template <typename Bits>
void GeneralState<Bits>::NameBoard(ActionList& actions) const {
  if (table_.turn.board == 0) return;
  actions.Transform([](Action action) { return action.OnBoard(1); });
}

template <typename Bits>
void GeneralState<Bits>::Legal(ActionList& actions) const {
  actions.clear();
  if (Verdicts<Bits>::Final(table_, /*quick=*/false).over()) return;
  if (at_chance()) {
    Fortune<Bits>::Outcomes(table_, actions);
  } else {
    Turns<Bits>::List(table_, table_.position(), actions);
  }
  NameBoard(actions);
}

template <typename Bits>
void GeneralState<Bits>::Branches(ActionList& actions) const {
  if (!table_.rules().deck || !at_chance()) {
    Legal(actions);
    return;
  }
  Fortune<Bits>::Branches(table_, actions);
  NameBoard(actions);
}

template <typename Bits>
float GeneralState<Bits>::Probability(Action outcome) const {
  return Fortune<Bits>::Probability(table_, outcome);
}

template <typename Bits>
float GeneralState<Bits>::BranchProbability(Action outcome) const {
  return Fortune<Bits>::BranchProbability(table_, outcome);
}

template <typename Bits>
Action GeneralState<Bits>::DrawOutcome(Random& random) const {
  ActionList outcomes;
  Fortune<Bits>::Outcomes(table_, outcomes);
  size_t index = 0;
  for (float left = absl::Uniform(random, 0.0F, 1.0F);
       index + 1 < outcomes.size(); ++index) {
    left -= Probability(outcomes[index]);
    if (left < 0) break;
  }
  return outcomes[index].OnBoard(table_.turn.board);
}

template <typename Bits>
void GeneralState<Bits>::Choices(ActionList& actions) const {
  if (at_chance() ||
      Secrecy<Bits>::Hidden(table_, table_.turn.board, chooser()) == 0) {
    Legal(actions);
    return;
  }
  Secrecy<Bits>::Tries(table_, actions);
  NameBoard(actions);
}

template <typename Bits>
Action GeneralState<Bits>::Attempt(Action choice) const {
  if (table_.turn.stage == Stage::kDraw ||
      Secrecy<Bits>::Hidden(table_, table_.turn.board, chooser()) == 0) {
    return choice;
  }
  ActionList legal;
  Legal(legal);
  for (const Action action : legal) {
    // A player without a move is told so at its first try.
    if (action.AsTry() == choice.AsTry() || action.type() == Action::kPass)
      return action;
  }
  return choice.AsTry().Refused();
}

template <typename Bits>
void GeneralState<Bits>::Apply(Action action) {
  if (action.board() != table_.turn.board) {
    table_.turn.board = action.board();
    table_.turn.unscheduled = true;
  }
  action = action.OnBoard(0);
  if (action.refused()) {
    table_.refused.push_back(action.AsTry());
  } else if (at_chance()) {
    Fortune<Bits>::Apply(table_, action);
  } else {
    Turns<Bits>::Apply(table_, action);
  }
}

template <typename Bits>
void GeneralState<Bits>::RewindTo(const GeneralState& earlier) {
  const Table<Bits>& source = earlier.table_;
  for (int i = 0; i < source.rules().boards(); ++i) {
    BoardState<Bits>& board = table_.boards[i];
    board.position = source.boards[i].position;
    board.history.RewindTo(source.boards[i].history);
    board.blow = source.boards[i].blow;
    board.vanished = source.boards[i].vanished;
  }
  table_.turn = source.turn;
  table_.umpire = source.umpire;
  table_.refused = source.refused;
}

template <typename Bits>
Outcome GeneralState<Bits>::outcome() const {
  return Verdicts<Bits>::Any(table_, /*quick=*/false);
}

template <typename Bits>
void GeneralState<Bits>::Encode(Inputs& inputs, std::span<const Action> moves,
                                MoveRows* rows) const {
  EncodeTable(table_, inputs, moves, rows);
}

template <typename Bits>
Outcome GeneralState<Bits>::Assess(Inputs& inputs) const {
  const Outcome end = Verdicts<Bits>::Any(table_, /*quick=*/true);
  if (!end.over()) Encode(inputs, {}, nullptr);
  return end;
}

template class GeneralState<Bits64>;
template class GeneralState<Bits128>;

}  // namespace wildzero
