// The walls and holes, and the duck.
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class Walls {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.has_walls; }

  Walls(const Rules& rules, FeatureSet& features)
      : rows_(features.inputs.Add(
            "wall",
            {axis::Movers(rules), {"standing", "due"}, axis::Squares(rules)})),
        slots_(features.AddSlots(features.squares)) {}

  // A duck that is about to move has rows of its own.
  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const Position<Bits>& position = view.position;
    const bool leaves =
        position.memory.wall_due &&
        position.rules(view.us()).walls.placement == WallPlacement::kDuck;
    const int first = rows_ + (2 * view.Mover(view.us()) + (leaves ? 1 : 0)) *
                                  view.features.squares;
    for (const Square square : Each(position.walls))
      slots.Set(slots_ + square, first + view.Seen(square));
  }

 private:
  const int rows_;
  const int slots_;
};

const RegisterInputFeature<Walls> kRegistration("walls");

}  // namespace
}  // namespace wildzero
