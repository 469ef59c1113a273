// Which team is ahead on time and by how much, and how near each is to its
// flag.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class ClockInputs {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.teams.clock > 0; }

  ClockInputs(const Rules& /*rules*/, FeatureSet& features)
      : lead_rows_(features.inputs.Add(
            "time-lead", {axis::Owners(), axis::Numbers(kLevelCount)})),
        shortage_rows_(features.inputs.Add(
            "time-shortage", {axis::Owners(), axis::Numbers(kLevelCount)})) {
    features.UseLooseSlots();
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const GameState<Bits>& state = *view.state;
    const int lead = state.TimeLead();
    for (int i = 0; i < kLevelCount && std::abs(lead) >= kLevels[i]; ++i)
      slots.AddLoose(lead_rows_ + (lead > 0 ? 0 : kLevelCount) + i);
    for (const Color color : kColors) {
      const int least =
          std::min(state.turn.clocks[state.turn.board][color],
                   state.turn.clocks[1 - state.turn.board][Other(color)]);
      for (int i = kLevelCount; i-- > 0 && least <= kLevels[i];)
        slots.AddLoose(shortage_rows_ + view.Owner(color) * kLevelCount + i);
    }
  }

 private:
  // In ticks. Each that is reached has a row, so that rare counts act as near
  // ones do.
  static constexpr std::array kLevels = {1, 2, 3, 5, 8, 16};
  static constexpr int kLevelCount = kLevels.size();

  const int lead_rows_;
  const int shortage_rows_;
};

const RegisterInputFeature<ClockInputs> kRegistration("clocks");

}  // namespace
}  // namespace wildzero
