// The pieces that may still gate, or make their first moves.
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class Gates {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.has_gates; }

  Gates(const Rules& rules, FeatureSet& features)
      : files_(rules.board.files),
        rows_(features.inputs.Add("gate",
                                  {axis::Owners(), axis::Numbers(files_)})),
        slots_(features.AddSlots(2 * files_)) {}

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    for (const Square square : Each(view.position.gates)) {
      const int index = view.Owner(view.position.ColorOn(square)) * files_ +
                        view.Seen(square) % files_;
      slots.Set(slots_ + index, rows_ + index);
    }
  }

 private:
  const int files_;
  const int rows_;
  const int slots_;
};

const RegisterInputFeature<Gates> kRegistration("gates");

}  // namespace
}  // namespace wildzero
