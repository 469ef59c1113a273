// How far a turn of several actions has come, and where its last move ended.
#include <algorithm>

#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class Steps {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.has_steps(); }

  Steps(const Rules& rules, FeatureSet& features)
      : steps_(1 + std::max(rules.sides[kWhite].moves_per_turn,
                            rules.sides[kBlack].moves_per_turn)),
        step_rows_(features.inputs.Add(
            "step",
            {axis::Movers(rules), axis::Numbers(steps_), {"move", "wall"}})),
        arrival_rows_(features.inputs.Add(
            "arrival", {axis::Movers(rules), axis::Squares(rules)})),
        slots_(features.AddSlots(2)) {}

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const PartMemory& memory = view.position.memory;
    const int mover = view.Mover(view.us());
    slots.Set(slots_, step_rows_ + 2 * (mover * steps_ + memory.moves_made) +
                          (memory.wall_due ? 1 : 0));
    if (!memory.mid_turn()) return;
    slots.Set(slots_ + 1, arrival_rows_ + mover * view.features.squares +
                              view.Seen(memory.last_move.to()));
  }

 private:
  const int steps_;
  const int step_rows_;
  const int arrival_rows_;
  const int slots_;
};

const RegisterInputFeature<Steps> kRegistration("steps");

}  // namespace
}  // namespace wildzero
