// A game whose turns are set at run time: series of moves, dice and cards, two
// boards, magic and hidden pieces.
#pragma once

#include <span>
#include <utility>

#include "engine/game/table.h"
#include "engine/net/feature_set.h"

namespace wildzero {

// Game explains the methods that it has too.
template <typename Bits>
class GeneralState {
 public:
  explicit GeneralState(Table<Bits> table) : table_(std::move(table)) {}

  const Table<Bits>& table() const { return table_; }
  Table<Bits>& table() { return table_; }
  const Position<Bits>& position() const { return table_.position(); }
  bool at_chance() const { return table_.turn.stage != Stage::kMove; }
  Color mover() const { return table_.mover(); }
  Color chooser() const { return table_.chooser(); }

  void Legal(ActionList& actions) const;
  float Probability(Action outcome) const;
  // The same for search, with one card standing for all that have its effect.
  void Branches(ActionList& actions) const;
  float BranchProbability(Action outcome) const;
  Action DrawOutcome(Random& random) const;

  void Choices(ActionList& actions) const;
  Action Attempt(Action choice) const;

  void Apply(Action action);
  // Goes back to `earlier`, of which this is a continuation.
  void RewindTo(const GeneralState& earlier);
  Outcome outcome() const;

  void Encode(Inputs& inputs, std::span<const Action> moves,
              MoveRows* rows) const;
  // The outcome, and the inputs unless it is over. It may overlook a draw by
  // lack of moves, which leaves no branches.
  Outcome Assess(Inputs& inputs) const;

 private:
  void NameBoard(ActionList& actions) const;

  Table<Bits> table_;
};

extern template class GeneralState<Bits64>;
extern template class GeneralState<Bits128>;

}  // namespace wildzero
