// The rows of a net's tables, which follow from a variant's rules and the input
// features that the net has.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "engine/nn/features/feature_table.h"
#include "engine/nn/features/inputs.h"

namespace wildzero {

class InputFeature;

struct FeatureSet {
  // A piece has a row for each way of being attacked and defended.
  static constexpr int kThreatStates = 4;
  static constexpr int kMoveFlags = 16;
  static constexpr int kLooseSlots = 128;

  // By view (1 for Black, 2 for mirrored), each square as the net sees it.
  using SquareMaps =
      std::array<std::array<uint8_t, kMaxSquares>, Inputs::kViews>;

  // With a policy, and no input feature yet.
  explicit FeatureSet(const Rules& rules);
  ~FeatureSet();

  const SquareMaps& Seen(Shape shape) const { return seen[shape / kTallShape]; }
  FeatureTable::Range piece_rows() const { return inputs.Find("piece"); }

  // For an input feature that is being made. Returns the first of them.
  int AddSlots(int count);
  // For one whose inputs are few at a time, and so share slots with others'.
  void UseLooseSlots();

  int kinds;
  int squares;
  // 2 if White and Black have rows of their own, else 1.
  int movers;
  // Before and after an extra row. `squares` counts it, and a board without it
  // skips its squares.
  std::array<SquareMaps, 2> seen;
  // A side whose first king stands here sees the board mirrored.
  SquareSet mirroring_squares = 0;

  // In the order of their rows.
  std::vector<std::string> names;
  std::vector<std::unique_ptr<const InputFeature>> input_features;
  FeatureTable inputs;
  int slot_count = 0;
  int loose_slots = -1;  // The first.

  FeatureTable policy;
  int from_slots = 0;  // The first.
  int to_slots = 0;
  int wall_slots = 0;
  FeatureTable move_features;
};

}  // namespace wildzero
