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
inline constexpr int kFeatureVersion = 2;

using Row = uint16_t;

// What a net is told about a position. Each fact has a slot of its own, so that
// similar positions differ in few slots. Row 0 stands for an empty slot.
struct Inputs {
  static constexpr int kMaxSlots = 1408;
  static constexpr int kViews = 4;
  static constexpr int kBoards = 2;

  alignas(64) std::array<Row, kMaxSlots> slots;
  // Inputs with one view and board are likely to be alike.
  int view = 0;
  int board = 0;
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

// The first slots and rows for what lies beyond one open board.
struct TableFeatures {
  static constexpr int kAbsent = -1;
  // Facts that are few at a time share these slots, in the order that they
  // come.
  static constexpr int kLooseSlots = 128;
  static constexpr int kStages = 7;
  static constexpr int kMostCounted = 15;
  static constexpr int kMostPawnTries = 3;
  static constexpr int kCheckCalls = 5;
  // Where a marked piece is.
  enum Place : uint8_t { kHere, kInHandHere, kThere, kInHandThere, kPlaces };
  // What a player remembers about a square.
  enum Note : uint8_t {
    kKingMayBe,
    kJustStruck,
    kStruck,
    kRefusedFrom,
    kRefusedTo,
    kVanished,
    kNotes
  };

  int loose_slots = kAbsent;
  int king_slots = kAbsent;
  int other_board_slots = kAbsent;
  int other_hand_slots = kAbsent;

  int other_board_rows = kAbsent;
  int other_hand_rows = kAbsent;
  int other_status_rows = kAbsent;
  int other_castling_rows = kAbsent;
  int seat_rows = kAbsent;
  int mark_rows = kAbsent;
  int shape_rows = kAbsent;
  int stage_rows = kAbsent;
  int note_rows = kAbsent;
  int unseen_rows = kAbsent;
  int check_call_rows = kAbsent;
  int pawn_try_rows = kAbsent;
  int enemy_count_rows = kAbsent;
  int king_doubt_rows = kAbsent;
};

// The first slots and rows for what each side does to the other.
struct PressureFeatures {
  static constexpr int kRingCounts = 9;

  bool enabled = false;
  // For each attacked piece: its weakest attacker, and the numbers on each
  // side.
  int threat_slots = 0;
  int threat_rows = 0;
  // For each king: the squares around it that are attacked, and that are free.
  int ring_slots = 0;
  int ring_rows = 0;
  // For each side and kind: its checks, and its reach into the enemy king's
  // ring.
  int aim_slots = 0;
  int aim_rows = 0;
  int aims = 0;  // The rows of one side and kind.
  // By colour.
  std::array<std::vector<Kind>, 2> strongest_first;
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
  static constexpr int kAbsent = TableFeatures::kAbsent;

  explicit FeatureSet(const Rules& rules);

  int HandRowsOfMover() const {
    return 2 * kinds * static_cast<int>(kHandLevels.size());
  }

  int kinds;
  int squares;
  // 2 if White and Black have rows of their own, else 1.
  int movers;
  int checks = 0;  // The largest count of checks to give, plus one.
  int castling_delay = 0;
  // By view (1 for Black, 2 for mirrored), each square as the net sees it.
  using SquareMaps =
      std::array<std::array<uint8_t, kMaxSquares>, Inputs::kViews>;
  const SquareMaps& Seen(Shape shape) const { return seen[shape / kTallShape]; }
  // Before and after an extra row. `squares` counts it, and a board without it
  // skips its squares.
  std::array<SquareMaps, 2> seen{};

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
  TableFeatures table;
  PressureFeatures pressure;

  RowTable policy;
  int from_rows = 0;
  int to_rows = 0;

  RowTable facts;

 private:
  void AddBoardInputs(const Rules& rules);
  void AddStateInputs(const Rules& rules);
  void AddOtherBoardInputs(const Rules& rules);
  void AddMagicInputs(const Rules& rules);
  void AddMemoryInputs(const Rules& rules);
  void AddPressureInputs(const Rules& rules);
  int AddSlots(int count);
  void AddPolicy(const Rules& rules);
};

}  // namespace wildzero
