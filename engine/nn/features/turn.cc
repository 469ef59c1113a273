// The roll of the dice, and how far a series of moves has come.
#include <algorithm>

#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

constexpr int kLongestSeries = 20;

class TurnInputs {
 public:
  static bool AppliesTo(const Rules& rules) {
    return !rules.dice.empty() || rules.progressive;
  }

  TurnInputs(const Rules& rules, FeatureSet& features)
      : slots_(features.AddSlots(3)) {
    if (const int faces = static_cast<int>(rules.dice.size()); faces > 0) {
      roll_rows_ = features.inputs.Add(
          "roll", {axis::Numbers(faces), {"best", "worst"}});
    }
    if (!rules.progressive) return;
    turn_rows_ = features.inputs.Add("turn", {axis::Numbers(kLongestSeries)});
    moves_left_rows_ =
        features.inputs.Add("moves-left", {axis::Numbers(kLongestSeries)});
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const GameState<Bits>& state = *view.state;
    const Turn& turn = state.turn;
    if (turn.roll != Turn::kUnrolled) {
      slots.Set(slots_, roll_rows_ + 2 * turn.roll +
                            (state.chooser() == state.mover() ? 0 : 1));
    }
    if (!state.rules().progressive) return;
    slots.Set(slots_ + 1,
              turn_rows_ + std::min(turn.number, kLongestSeries) - 1);
    slots.Set(slots_ + 2,
              moves_left_rows_ + std::min(turn.moves_left, kLongestSeries) - 1);
  }

 private:
  const int slots_;
  int roll_rows_ = 0;
  int turn_rows_ = 0;
  int moves_left_rows_ = 0;
};

const RegisterInputFeature<TurnInputs> kRegistration("turn");

}  // namespace
}  // namespace wildzero
