// One group of a net's inputs. Each is a file of this folder, with a class like
//
//   class Example {
//    public:
//     static bool AppliesTo(const Rules& rules);
//     // Adds its rows and slots.
//     Example(const Rules& rules, FeatureSet& features);
//     template <typename Bits>
//     void Write(const BoardView<Bits>& view, SlotWriter& slots) const;
//   };
//   const RegisterInputFeature<Example> kRegistration("example");
//
// Nets name their features, so a released feature must keep its meaning.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "engine/game/game_state.h"
#include "engine/nn/features/feature_set.h"
#include "engine/rules/attack_maps.h"
#include "engine/util/cpu_dispatch.h"
#include "engine/util/registry.h"

namespace wildzero {

// The way round in which `color` sees the board.
template <typename Bits>
int OrientationOf(const FeatureSet& features, const Position<Bits>& position,
                  Color color) {
  const Bits kings = position.Royals(color);
  const bool mirrored =
      (kings & -kings & static_cast<Bits>(features.mirroring_squares)) != 0;
  return color + (mirrored ? 2 : 0);
}

// The board in play as the chooser knows it, from the side to move.
template <typename Bits>
struct BoardView {
  Color us() const { return position.side; }
  // An index into axis::Movers().
  int Mover(Color color) const { return features.movers == 2 ? color : 0; }
  // An index into axis::Owners().
  int Owner(Color color) const { return color == us() ? 0 : 1; }
  // An index into axis::Squares().
  Square Seen(Square square) const {
    return features.Seen(position.rules().shape)[orientation][square];
  }

  const FeatureSet& features;
  const Position<Bits>& position;
  const AttackMaps<Bits>& attacks;
  int orientation;

  // These are null under plain rules. `state` holds hidden pieces, of which a
  // feature may use only what Visibility allows.
  const GameState<Bits>* state = nullptr;
  const MagicPosition<Bits>* marked = nullptr;  // `position` with its marks.
  const MagicPosition<Bits>* other_board = nullptr;  // Null without teams.
};

// Slots start empty.
class SlotWriter {
 public:
  SlotWriter(const FeatureSet& features, Inputs& inputs)
      : slots_(inputs.slots.data()), first_loose_(features.loose_slots) {}

  FeatureIndex* At(int slot) const { return slots_ + slot; }
  void Set(int slot, FeatureIndex row) const { slots_[slot] = row; }
  // Needs FeatureSet::UseLooseSlots(), and keeps the first kLooseSlots rows.
  void AddLoose(FeatureIndex row) {
    if (loose_ < FeatureSet::kLooseSlots) slots_[first_loose_ + loose_++] = row;
  }

 private:
  FeatureIndex* const slots_;
  const int first_loose_;
  int loose_ = 0;
};

class InputFeature {
 public:
  // Returns null for rules to which the feature does not apply.
  using Factory = std::unique_ptr<InputFeature> (*)(const Rules&, FeatureSet&);

  virtual ~InputFeature() = default;
  virtual void Write(const BoardView<Bits64>& view,
                     SlotWriter& slots) const = 0;
  virtual void Write(const BoardView<Bits128>& view,
                     SlotWriter& slots) const = 0;
  virtual void Write(const BoardView<Bits256>& view,
                     SlotWriter& slots) const = 0;
};

template <typename Feature>
class RegisterInputFeature : Registry<InputFeature::Factory>::Registration {
 public:
  explicit RegisterInputFeature(std::string name)
      : Registration(std::move(name), Create) {}

 private:
  struct AtEachWidth final : InputFeature {
    AtEachWidth(const Rules& rules, FeatureSet& features)
        : feature(rules, features) {}

    void Write(const BoardView<Bits64>& view,
               SlotWriter& slots) const override {
      WithBestInstructions([&] { feature.Write(view, slots); });
    }
    void Write(const BoardView<Bits128>& view,
               SlotWriter& slots) const override {
      WithBestInstructions([&] { feature.Write(view, slots); });
    }
    void Write(const BoardView<Bits256>& view,
               SlotWriter& slots) const override {
      feature.Write(view, slots);
    }

    const Feature feature;
  };

  static std::unique_ptr<InputFeature> Create(const Rules& rules,
                                              FeatureSet& features) {
    if (!Feature::AppliesTo(rules)) return nullptr;
    return std::make_unique<AtEachWidth>(rules, features);
  }
};

}  // namespace wildzero
