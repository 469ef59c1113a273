#include "engine/game/game_state.h"

#include "engine/game/chance/chance_rules.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/turns.h"
#include "engine/game/verdicts.h"

namespace wildzero {

namespace {

void NameBoard(int board, ActionList& actions) {
  if (board == 0) return;
  actions.Transform([](Action action) { return action.OnBoard(1); });
}

}  // namespace

template <typename Bits>
void GameState<Bits>::Legal(ActionList& actions) const {
  actions.clear();
  if (Verdicts<Bits>::Final(*this, /*quick=*/false).over()) return;
  if (at_chance()) {
    ChanceRules<Bits>::Outcomes(*this, actions);
  } else {
    Turns<Bits>::List(*this, position(), actions);
  }
  NameBoard(turn.board, actions);
}

template <typename Bits>
void GameState<Bits>::Branches(ActionList& actions) const {
  if (!rules().deck || !at_chance()) {
    Legal(actions);
    return;
  }
  ChanceRules<Bits>::Branches(*this, actions);
  NameBoard(turn.board, actions);
}

template <typename Bits>
float GameState<Bits>::Probability(Action outcome) const {
  return ChanceRules<Bits>::Probability(*this, outcome);
}

template <typename Bits>
float GameState<Bits>::BranchProbability(Action outcome) const {
  return ChanceRules<Bits>::BranchProbability(*this, outcome);
}

template <typename Bits>
Action GameState<Bits>::DrawOutcome(Random& random) const {
  ActionList outcomes;
  ChanceRules<Bits>::Outcomes(*this, outcomes);
  size_t index = 0;
  for (float left = absl::Uniform(random, 0.0F, 1.0F);
       index + 1 < outcomes.size(); ++index) {
    left -= Probability(outcomes[index]);
    if (left < 0) break;
  }
  return outcomes[index].OnBoard(turn.board);
}

template <typename Bits>
void GameState<Bits>::Choices(ActionList& actions) const {
  if (at_chance() ||
      !Visibility<Bits>::Obscures(*this, turn.board, chooser())) {
    Legal(actions);
    return;
  }
  Visibility<Bits>::Tries(*this, actions);
  NameBoard(turn.board, actions);
}

template <typename Bits>
Action GameState<Bits>::Attempt(Action choice) const {
  if (turn.stage == Stage::kDraw ||
      !Visibility<Bits>::Obscures(*this, turn.board, chooser())) {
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
void GameState<Bits>::Apply(Action action) {
  if (action.board() != turn.board) {
    turn.board = action.board();
    turn.unscheduled = true;
  }
  action = action.OnBoard(0);
  if (action.refused()) {
    refused.push_back(action.AsTry());
    if (HasUmpire(rules())) umpire.HearRefusal(position(), action.AsTry());
  } else if (at_chance()) {
    ChanceRules<Bits>::Apply(*this, action);
  } else {
    Turns<Bits>::Apply(*this, action);
  }
}

template <typename Bits>
void GameState<Bits>::RewindTo(const GameState& earlier) {
  for (int i = 0; i < earlier.rules().boards(); ++i) {
    BoardState<Bits>& board = boards[i];
    board.position = earlier.boards[i].position;
    board.repetitions.RewindTo(earlier.boards[i].repetitions);
    board.blow = earlier.boards[i].blow;
    board.vanished = earlier.boards[i].vanished;
  }
  turn = earlier.turn;
  umpire = earlier.umpire;
  refused = earlier.refused;
  if (rules().fog) fog = earlier.fog;
}

template <typename Bits>
Outcome GameState<Bits>::outcome(bool quick) const {
  return Verdicts<Bits>::Any(*this, quick);
}

template struct GameState<Bits64>;
template struct GameState<Bits128>;
template struct GameState<Bits256>;

}  // namespace wildzero
