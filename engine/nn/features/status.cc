// Castling, check, en passant, the count of quiet moves and the checks left.
#include <algorithm>

#include "engine/nn/features/common.h"

namespace wildzero {
namespace {

constexpr int kPliesPerClockLevel = 16;

class Status {
 public:
  static bool AppliesTo(const Rules& /*rules*/) { return true; }

  Status(const Rules& rules, FeatureSet& features)
      : slots_(features.AddSlots(4)) {
    using axis::Numbers;
    FeatureTable& inputs = features.inputs;
    castling_rows_ =
        inputs.Add("castling", {Numbers(Inputs::kViews), Numbers(16)});
    status_rows_ = inputs.Add(
        "status",
        {{"safe", "check"}, {"plain", "en-passant"}, Numbers(kClockLevels)});
    for (const SideRules& side : rules.sides) {
      checks_ = std::max(checks_, side.checks_to_win);
      castling_delay_ = std::max(castling_delay_, side.castling.after_move);
    }
    if (checks_ > 0)
      check_rows_ =
          inputs.Add("checks", {Numbers(checks_ + 1), Numbers(checks_ + 1)});
    if (castling_delay_ > 0)
      delay_rows_ =
          inputs.Add("castling-delay", {Numbers(castling_delay_ + 1)});
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& writer) const {
    const Position<Bits>& position = view.position;
    const Color us = view.us();
    FeatureIndex* __restrict slots = writer.At(slots_);
    slots[0] = castling_rows_ + view.orientation * 16 +
               CastlingRights(position, us) * 4 +
               CastlingRights(position, Other(us));
    const int flags = (view.attacks.KingIsAttacked(position) ? 2 : 0) +
                      (position.en_passant != 0 ? 1 : 0);
    slots[1] =
        status_rows_ + flags * kClockLevels +
        std::min(position.quiet_plies / kPliesPerClockLevel, kClockLevels - 1);
    if (checks_ > 0) {
      slots[2] = check_rows_ + position.checks_left[us] * (checks_ + 1) +
                 position.checks_left[Other(us)];
    }
    if (castling_delay_ > 0) {
      slots[3] =
          delay_rows_ + std::max(castling_delay_ + 1 - position.move_number, 0);
    }
  }

 private:
  const int slots_;
  int checks_ = 0;  // The most that a side must give.
  int castling_delay_ = 0;
  int castling_rows_ = 0;
  int status_rows_ = 0;
  int check_rows_ = 0;
  int delay_rows_ = 0;
};

const RegisterInputFeature<Status> kRegistration("status");

}  // namespace
}  // namespace wildzero
