// What the chooser knows of the fog: what it last saw on each square of it, and
// which enemies are left.
#include <algorithm>

#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

constexpr int kCounts = 10;
constexpr int kPhases = 12;
constexpr int kMovesPerPhase = 4;

class FogInputs {
 public:
  static bool AppliesTo(const Rules& rules) { return rules.fog; }

  FogInputs(const Rules& rules, FeatureSet& features)
      : square_slots_(features.AddSlots(features.squares)),
        count_slots_(features.AddSlots(features.kinds)),
        other_slots_(features.AddSlots(2)) {
    const Axis movers = axis::Movers(rules);
    const Axis squares = axis::Squares(rules);
    const Axis ages = {"old", "fresh"};
    FeatureTable& inputs = features.inputs;
    note_rows_ = inputs.Add(
        "fog", {movers, ages, {"empty", "captor", "blocker"}, squares});
    trace_rows_ =
        inputs.Add("fog-trace", {movers, ages, axis::Kinds(rules), squares});
    count_rows_ = inputs.Add(
        "fog-enemies", {movers, axis::Kinds(rules), axis::Numbers(kCounts)});
    king_rows_ = inputs.Add("fog-king", {movers, squares});
    phase_rows_ = inputs.Add("fog-phase", {axis::Numbers(kPhases)});
    features.UseLooseSlots();
  }

  template <typename Bits>
  void Write(const BoardView<Bits>& view, SlotWriter& slots) const {
    const FogMemory<Bits>& memory = view.state->fog.memories[view.us()];
    const FeatureSet& features = view.features;
    const int mover = view.Mover(view.us());
    WriteSquares(view, memory, slots);
    for (Kind kind = 0; kind < features.kinds; ++kind) {
      slots.Set(count_slots_ + kind,
                count_rows_ + (mover * features.kinds + kind) * kCounts +
                    std::min<int>(memory.enemies[kind], kCounts - 1));
    }
    if (memory.king != kNoSquare) {
      slots.Set(other_slots_,
                king_rows_ + mover * features.squares + view.Seen(memory.king));
    }
    slots.Set(other_slots_ + 1,
              phase_rows_ + std::min(view.position.move_number / kMovesPerPhase,
                                     kPhases - 1));
  }

 private:
  enum Note : uint8_t { kEmpty, kCaptor, kBlocker, kNotes };

  template <typename Bits>
  void WriteSquares(const BoardView<Bits>& view, const FogMemory<Bits>& memory,
                    SlotWriter& slots) const {
    const int squares = view.features.squares;
    const auto layer = [&](Square square) {
      return 2 * view.Mover(view.us()) + (Has(memory.lately, square) ? 1 : 0);
    };
    const auto note_row = [&](Note note, Square square) {
      return note_rows_ + (layer(square) * kNotes + note) * squares +
             view.Seen(square);
    };
    const Bits fog = view.position.vacant() & ~memory.seen;
    for (const Square square : Each(fog & ~memory.traces))
      slots.Set(square_slots_ + square, note_row(kEmpty, square));
    for (const Square square : Each(fog & memory.traces)) {
      const Kind kind = memory.kind_on[square];
      slots.Set(
          square_slots_ + square,
          kind == kNoKind
              ? note_row(kCaptor, square)
              : trace_rows_ +
                    (layer(square) * view.features.kinds + kind) * squares +
                    view.Seen(square));
    }
    for (const Square square :
         Each(Fog<Bits>::Blockers(view.position, view.us(), memory.seen)))
      slots.AddLoose(note_row(kBlocker, square));
  }

  const int square_slots_;
  const int count_slots_;
  const int other_slots_;
  int note_rows_ = 0;
  int trace_rows_ = 0;
  int count_rows_ = 0;
  int king_rows_ = 0;
  int phase_rows_ = 0;
};

const RegisterInputFeature<FogInputs> kRegistration("fog");

}  // namespace
}  // namespace wildzero
