// The pieces that each side can drop.
#include "engine/nn/features/common.h"

namespace wildzero {
namespace {

class Hands {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.has_hands(); }

  Hands(const Rules& rules, FeatureSet& features)
      : hands_("hand", rules, features) {}

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    hands_.Write(view.position, view.us(), view.Mover(view.us()), slots);
  }

 private:
  const HandInputs hands_;
};

const RegisterInputFeature<Hands> kRegistration("hands");

}  // namespace
}  // namespace wildzero
