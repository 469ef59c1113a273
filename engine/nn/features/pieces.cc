// Each piece by its square and whether it is attacked and defended, and the
// marks of promoted pieces.
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

class Pieces {
 public:
  static bool AppliesTo(const Rules& /*rules*/) { return true; }

  Pieces(const Rules& rules, FeatureSet& features)
      : rows_(features.inputs.Add(
            "piece", {axis::Movers(rules), axis::Owners(), axis::Kinds(rules),
                      axis::Squares(rules), axis::Numbers(kStates)})),
        slots_(features.AddSlots(features.squares)) {
    if (!rules.marks_promotions) return;
    promoted_rows_ =
        features.inputs.Add("promoted", {axis::Owners(), axis::Kinds(rules)});
    promoted_slots_ = features.AddSlots(features.squares);
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const Position<Bits>& position = view.position;
    const Color us = view.us();
    const Bits ownerless = position.Ownerless();
    WriteSide(view, us, position.by_color[us] & ~ownerless, slots.At(slots_));
    WriteSide(view, Other(us), position.by_color[Other(us)] | ownerless,
              slots.At(slots_));
    for (const Square square : Each(position.promoted)) {
      slots.Set(promoted_slots_ + square,
                promoted_rows_ +
                    view.Owner(position.ColorOn(square)) * view.features.kinds +
                    position.kind_on[square]);
    }
  }

 private:
  static constexpr int kStates = FeatureSet::kThreatStates;

  template <typename Bits>
  void WriteSide(const BoardView<Bits>& view, Color color, Bits pieces,
                 FeatureIndex* __restrict slots) const {
    const int per_kind = view.features.squares * kStates;
    const int first = rows_ + (2 * view.Mover(view.us()) + view.Owner(color)) *
                                  view.features.kinds * per_kind;
    const Bits attacked = view.attacks[Other(color)].attacked;
    const Bits defended = view.attacks[color].attacked;
    for (const Square square : Each(pieces)) {
      const int threat = static_cast<int>(Has(attacked, square)) +
                         2 * static_cast<int>(Has(defended, square));
      slots[square] = first + view.position.kind_on[square] * per_kind +
                      view.Seen(square) * kStates + threat;
    }
  }

  const int rows_;
  const int slots_;
  int promoted_rows_ = 0;
  int promoted_slots_ = 0;
};

const RegisterInputFeature<Pieces> kRegistration("pieces");

}  // namespace
}  // namespace wildzero
