// The rows of a net's tables, which follow from a variant's rules.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/rules/rules.h"

namespace wildzero {

// Nets record this, and it rises when the meaning of any row changes.
inline constexpr int kFeatureVersion = 1;

using Row = uint16_t;

// What a net is told about a position. Each fact has a slot of its own, so that
// similar positions differ in few slots. Row 0 stands for an empty slot.
struct Inputs {
  static constexpr int kMaxSlots = 1152;
  static constexpr int kViews = 4;

  alignas(64) std::array<Row, kMaxSlots> slots;
  int view = 0;  // Inputs with one view have the board the same way round.
};

// A move's logit is the hidden layer dotted with two policy rows, plus a
// scalar.
struct MoveRows {
  bool operator==(const MoveRows&) const = default;

  Row from;
  Row to;
  Row fact;
};

// A table's rows, as named blocks with one row for each choice of labels.
class RowTable {
 public:
  using Axis = std::vector<std::string>;

  // Returns the block's first row. The last axis runs fastest.
  int Add(std::string name, std::vector<Axis> axes);
  int size() const { return size_; }
  // A name for each row, which means the same under any rules.
  std::vector<std::string> Names() const;

 private:
  struct Block {
    std::string name;
    std::vector<Axis> axes;
  };
  std::vector<Block> blocks_;
  int size_ = 0;
};

struct FeatureSet {
  // A hand has a slot for holding at least each of these counts of a kind.
  static constexpr std::array<int, 5> kHandLevels = {1, 2, 3, 4, 6};
  static constexpr int kThreatStates = 4;
  static constexpr int kClockLevels = 8;
  static constexpr int kPliesPerClockLevel = 16;
  static constexpr int kLongestSeries = 20;
  static constexpr int kMoveFlags = 16;
  static constexpr int kStateSlots = 8;
  static constexpr int kAbsent = -1;

  explicit FeatureSet(const Rules& rules);

  int kinds;
  int squares;
  // 2 if White and Black have rows of their own, else 1.
  int movers;
  int checks = 0;  // The largest count of checks to give, plus one.
  int castling_delay = 0;
  // By view (1 for Black, 2 for mirrored), each square as the net sees it.
  std::array<std::array<uint8_t, kMaxSquares>, Inputs::kViews> seen{};

  // The first slot of each group; the pieces' is 0.
  int mark_slots = kAbsent;
  int hand_slots = kAbsent;
  int state_slots = 0;
  int slot_count = 0;  // A multiple of 64.

  // The first row of each block.
  RowTable inputs;
  int piece_rows = 0;
  int piece_row_count = 0;
  int mark_rows = kAbsent;
  int hand_rows = kAbsent;
  int castling_rows = 0;
  int status_rows = 0;
  int check_rows = kAbsent;
  int delay_rows = kAbsent;
  int roll_rows = kAbsent;
  int turn_rows = kAbsent;
  int moves_left_rows = kAbsent;

  RowTable policy;
  int from_rows = 0;
  int to_rows = 0;

  RowTable facts;

 private:
  void AddBoardInputs(const Rules& rules);
  void AddStateInputs(const Rules& rules);
  void AddPolicy(const Rules& rules);
};

}  // namespace wildzero
