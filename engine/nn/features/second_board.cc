// Which pieces are on board B, in Alice chess.
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class SecondBoard {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.alice; }

  SecondBoard(const Rules& rules, FeatureSet& features)
      : rows_(features.inputs.Add("second-board",
                                  {axis::Movers(rules), axis::Owners(),
                                   axis::Kinds(rules), axis::Squares(rules)})),
        slots_(features.AddSlots(features.squares)) {}

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const Position<Bits>& position = view.position;
    for (const Square square :
         Each(position.second_board & position.pieces())) {
      const int side =
          2 * view.Mover(view.us()) + view.Owner(position.ColorOn(square));
      const int piece = side * view.features.kinds + position.kind_on[square];
      slots.Set(slots_ + square,
                rows_ + piece * view.features.squares + view.Seen(square));
    }
  }

 private:
  const int rows_;
  const int slots_;
};

const RegisterInputFeature<SecondBoard> kRegistration("second-board");

}  // namespace
}  // namespace wildzero
