// The plies that are left of a count, as in makruk.
#include <algorithm>

#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

constexpr int kLevels = 16;
constexpr int kPliesPerLevel = 8;

class CountInputs {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.has_count; }

  CountInputs(const Rules& /*rules*/, FeatureSet& features)
      : rows_(features.inputs.Add("counting", {axis::Numbers(kLevels)})),
        slot_(features.AddSlots(1)) {}

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const PartMemory& memory = view.position.memory;
    if (memory.count_limit == 0) return;
    const int left = memory.count_limit - memory.count;
    slots.Set(slot_, rows_ + std::clamp(left / kPliesPerLevel, 0, kLevels - 1));
  }

 private:
  const int rows_;
  const int slot_;
};

const RegisterInputFeature<CountInputs> kRegistration("counting");

}  // namespace
}  // namespace wildzero
