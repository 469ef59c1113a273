// What the features of both boards have in common.
#pragma once

#include <array>
#include <string>
#include <utility>

#include "engine/nn/features/input_feature.h"

namespace wildzero {

inline constexpr int kClockLevels = 8;

// One bit for each wing.
template <typename Bits>
int CastlingRights(const Position<Bits>& position, Color color) {
  const Bits rights = position.castling & position.by_color[color];
  if (rights == 0) return 0;
  const Bits king = position.by_kind[position.rules(color).castling.king];
  return (Has(king, Last(rights)) ? 0 : 1) + (Has(king, First(rights)) ? 0 : 2);
}

// The inputs for both hands of one board.
class HandInputs {
 public:
  HandInputs(std::string name, const Rules& rules, FeatureSet& features)
      : kinds_(features.kinds),
        rows_(features.inputs.Add(
            std::move(name), {axis::Movers(rules), axis::Owners(),
                              axis::Kinds(rules), axis::Numbers(kLevelCount)})),
        slots_(features.AddSlots(2 * kinds_ * kLevelCount)) {}

  template <typename Bits>
  void Write(const Position<Bits>& position, Color own, int mover,
             SlotWriter& writer) const {
    FeatureIndex* __restrict slots = writer.At(slots_);
    const int first = rows_ + mover * 2 * kinds_ * kLevelCount;
    int index = 0;
    for (const Color color : {own, Other(own)}) {
      for (Kind kind = 0; kind < kinds_; ++kind, index += kLevelCount) {
        const int held = position.hands[color][kind];
        for (int i = 0; i < kLevelCount && held >= kLevels[i]; ++i)
          slots[index + i] = first + index + i;
      }
    }
  }

 private:
  // A hand has a slot for holding at least each of these counts of a kind.
  static constexpr std::array kLevels = {1, 2, 3, 4, 6};
  static constexpr int kLevelCount = kLevels.size();

  const int kinds_;
  const int rows_;
  const int slots_;
};

}  // namespace wildzero
