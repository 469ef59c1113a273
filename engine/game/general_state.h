// A game whose turns are set at run time: series of moves, dice, worst move.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/history.h"
#include "engine/net/encoder.h"
#include "engine/rules/action.h"

namespace wildzero {

// Game explains the methods. PlainState has the same ones.
template <typename Bits>
class GeneralState {
 public:
  // `extras` are the FEN's fields for the turn, as Extras() writes them.
  static absl::StatusOr<GeneralState> Create(
      const FeatureSet& features, const Position<Bits>& position,
      const std::vector<std::string>& extras);

  const Position<Bits>& position() const { return position_; }
  bool at_chance() const {
    return turn_.roll == TurnState::kUnrolled && !rules().dice.empty();
  }
  Color mover() const { return position_.side; }
  Color chooser() const { return turn_.worst ? Other(mover()) : mover(); }
  float Probability(Action action) const;

  void Legal(ActionList& actions) const;
  void Apply(Action action);
  void RewindTo(const GeneralState& earlier);
  Outcome outcome(bool assume_move = false) const;

  Encoder<Bits> MakeEncoder() const { return {*features_, position_, turn_}; }
  std::vector<std::string> Extras() const;

 private:
  GeneralState(const FeatureSet& features, const Position<Bits>& position);

  const Rules& rules() const { return position_.rules(); }
  bool OutOfTurns() const;
  absl::Status ReadExtra(std::string_view extra);
  void ContinueSeries();

  const FeatureSet* features_;
  Position<Bits> position_;
  History history_;
  TurnState turn_;
};

extern template class GeneralState<Bits64>;
extern template class GeneralState<Bits128>;

}  // namespace wildzero
