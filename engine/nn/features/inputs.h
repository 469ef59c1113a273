// A position and its moves as a net takes them: numbers of rows in its tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wildzero {

// A row of the input table. Row 0 stands for an empty slot.
using FeatureIndex = uint32_t;

// Each input has a slot of its own, so that similar positions differ in few.
struct Inputs {
  static constexpr int kMaxSlots = 2048;
  static constexpr int kSlotStep = 64;
  static constexpr int kViews = 4;
  static constexpr int kBoards = 2;

  std::span<const FeatureIndex> used() const { return {slots.data(), size}; }

  alignas(64) std::array<FeatureIndex, kMaxSlots> slots;
  size_t size = 0;  // A multiple of kSlotStep.
  // Inputs with one view and board are likely to be alike.
  int view = 0;
  int board = 0;
};

// A row of the policy table. The limits on boards and kinds bound these.
using PolicySlot = uint16_t;

// A move's logit is the hidden layer dotted with two policy slots, plus the
// scalar of its feature: what it captures, and whether it checks and is safe.
struct MoveFeatures {
  bool operator==(const MoveFeatures&) const = default;

  PolicySlot from;
  PolicySlot to;
  uint16_t feature;
};

}  // namespace wildzero
