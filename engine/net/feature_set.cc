#include "engine/net/feature_set.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/rules/upheavals.h"

namespace wildzero {
namespace {

using Axis = RowTable::Axis;

Axis Numbers(int count) {
  Axis axis;
  for (int i = 0; i < count; ++i) axis.push_back(absl::StrCat(i));
  return axis;
}

Axis Plus(Axis axis, std::string label) {
  axis.push_back(std::move(label));
  return axis;
}

Axis Kinds(const Rules& rules) {
  Axis axis;
  for (const KindName& kind : rules.kinds) axis.push_back(kind.name);
  return axis;
}

Axis Squares(const Rules& rules) {
  const Geometry board = rules.LargestBoard();
  Axis axis;
  for (Square s = 0; s < board.squares(); ++s) axis.push_back(board.Name(s));
  return axis;
}

// Shared rows go by White's name, so that they carry over to unequal sides.
Axis Movers(int count) {
  return count == 1 ? Axis{"white"} : Axis{"white", "black"};
}

Axis Owners() { return {"own", "enemy"}; }
Axis Boards() { return {"here", "there"}; }

FeatureSet::SquareMaps MapSquares(const Rules& rules, const Geometry& board) {
  const Geometry largest = rules.LargestBoard();
  FeatureSet::SquareMaps maps{};
  for (int view = 0; view < Inputs::kViews; ++view) {
    const bool flip = (view & 1) != 0 && rules.symmetry == Symmetry::kFlipped;
    for (Square square = 0; square < board.squares(); ++square) {
      const bool shifted = board.ranks < largest.ranks &&
                           board.RankOf(square) >= ExtraRank(largest);
      const Square placed = shifted ? square + board.files : square;
      const Square upright = flip ? largest.Flip(placed) : placed;
      maps[view][square] = view >= 2 ? largest.Mirror(upright) : upright;
    }
  }
  return maps;
}

// Roughly the squares that a piece attacks on a crowded board. A royal piece
// counts as the strongest, since it is the last to be risked.
int Strength(const SideRules& side, Kind kind) {
  constexpr int kUsualRange = 3;
  if (Has(side.royals, kind)) return std::numeric_limits<int>::max();
  int squares = 0;
  for (const Stride& stride : side.pieces[kind].strides)
    squares += stride.capture ? std::min(stride.range, kUsualRange) : 0;
  return squares;
}

std::vector<Kind> StrongestFirst(const SideRules& side) {
  std::vector<Kind> kinds;
  for (const Kind kind : Each(side.kinds)) kinds.push_back(kind);
  std::ranges::stable_sort(kinds, std::greater(),
                           [&](Kind kind) { return Strength(side, kind); });
  return kinds;
}

}  // namespace

int RowTable::Add(std::string name, std::vector<Axis> axes) {
  size_t rows = 1;
  for (const Axis& axis : axes) rows *= axis.size();
  blocks_.push_back({std::move(name), std::move(axes)});
  return std::exchange(size_, size_ + static_cast<int>(rows));
}

std::vector<std::string> RowTable::Names() const {
  std::vector<std::string> all;
  for (const Block& block : blocks_) {
    std::vector<std::string> names = {block.name};
    for (const Axis& axis : block.axes) {
      std::vector<std::string> longer;
      for (const std::string& name : names) {
        for (const std::string& label : axis) {
          longer.push_back(absl::StrCat(name, "/", label));
        }
      }
      names = std::move(longer);
    }
    all.insert(all.end(), names.begin(), names.end());
  }
  return all;
}

FeatureSet::FeatureSet(const Rules& rules)
    : kinds(rules.kind_count()),
      squares(rules.LargestBoard().squares()),
      movers(rules.symmetry == Symmetry::kNone ? 2 : 1) {
  seen = {MapSquares(rules, rules.board),
          MapSquares(rules, rules.LargestBoard())};
  inputs.Add("empty", {});
  AddBoardInputs(rules);
  AddStateInputs(rules);
  if (rules.teams.enabled) AddOtherBoardInputs(rules);
  if (!rules.gifts.empty() || rules.teams.enabled) AddMagicInputs(rules);
  if (rules.hides()) AddMemoryInputs(rules);
  if (table.mark_rows != kAbsent || rules.hides())
    table.loose_slots = AddSlots(TableFeatures::kLooseSlots);
  if (!rules.hides_enemies) AddPressureInputs(rules);
  slot_count = (slot_count + 63) / 64 * 64;
  AddPolicy(rules);
}

int FeatureSet::AddSlots(int count) {
  return std::exchange(slot_count, slot_count + count);
}

void FeatureSet::AddBoardInputs(const Rules& rules) {
  piece_rows = inputs.Add("piece", {Movers(movers), Owners(), Kinds(rules),
                                    Squares(rules), Numbers(kThreatStates)});
  piece_row_count = inputs.size() - piece_rows;
  slot_count = squares;
  if (rules.marks_promotions) {
    mark_rows = inputs.Add("promoted", {Owners(), Kinds(rules)});
    mark_slots = AddSlots(squares);
  }
  if (rules.has_hands()) {
    constexpr int kLevels = kHandLevels.size();
    hand_rows = inputs.Add(
        "hand", {Movers(movers), Owners(), Kinds(rules), Numbers(kLevels)});
    hand_slots = AddSlots(2 * kinds * kLevels);
  }
}

void FeatureSet::AddStateInputs(const Rules& rules) {
  state_slots = AddSlots(kStateSlots);
  castling_rows =
      inputs.Add("castling", {Numbers(Inputs::kViews), Numbers(16)});
  status_rows = inputs.Add(
      "status",
      {{"safe", "check"}, {"plain", "en-passant"}, Numbers(kClockLevels)});
  for (const SideRules& side : rules.sides) {
    checks = std::max(checks, side.checks_to_win + 1);
    castling_delay = std::max(castling_delay, side.castling.after_move);
  }
  if (rules.counts_checks()) {
    check_rows = inputs.Add("checks", {Numbers(checks), Numbers(checks)});
  }
  if (castling_delay > 0) {
    delay_rows = inputs.Add("castling-delay", {Numbers(castling_delay + 1)});
  }
  if (!rules.dice.empty()) {
    const int faces = static_cast<int>(rules.dice.size());
    roll_rows = inputs.Add("roll", {Numbers(faces), {"best", "worst"}});
  }
  if (rules.progressive) {
    turn_rows = inputs.Add("turn", {Numbers(kLongestSeries)});
    moves_left_rows = inputs.Add("moves-left", {Numbers(kLongestSeries)});
  }
}

// The other board is seen as the partner sees it.
void FeatureSet::AddOtherBoardInputs(const Rules& rules) {
  constexpr int kLevels = kHandLevels.size();
  table.other_board_rows = inputs.Add(
      "other-piece", {Movers(movers), Owners(), Kinds(rules), Squares(rules)});
  table.other_board_slots = AddSlots(squares);
  table.other_hand_rows = inputs.Add(
      "other-hand", {Movers(movers), Owners(), Kinds(rules), Numbers(kLevels)});
  table.other_hand_slots = AddSlots(2 * kinds * kLevels);
  table.other_status_rows = inputs.Add(
      "other-status", {Owners(), {"safe", "check"}, {"plain", "en-passant"}});
  table.other_castling_rows =
      inputs.Add("other-castling", {Owners(), Numbers(4)});
  table.seat_rows = inputs.Add(
      "seat", {{"A", "B"}, {"white", "black"}, Numbers(kClockLevels)});
}

void FeatureSet::AddMagicInputs(const Rules& rules) {
  table.mark_rows = inputs.Add(
      "mark", {{"here", "in-hand-here", "there", "in-hand-there"},
               Owners(),
               {"intelligent", "ring", "cloak", "jumper", "promoted"},
               Kinds(rules)});
  if (rules.gifts.empty()) return;
  table.shape_rows = inputs.Add("shape", {Boards(), Numbers(kShapes)});
  table.stage_rows = inputs.Add("stage", {Numbers(TableFeatures::kStages)});
}

void FeatureSet::AddMemoryInputs(const Rules& rules) {
  table.note_rows =
      inputs.Add("memory", {{"king-may-be", "just-struck", "struck",
                             "refused-from", "refused-to", "vanished"},
                            Squares(rules)});
  if (!rules.hides_enemies) {
    table.unseen_rows =
        inputs.Add("unseen", {Boards(), Owners(), Kinds(rules)});
    return;
  }
  const Axis counts = Numbers(TableFeatures::kMostCounted + 1);
  table.king_slots = AddSlots(squares);
  table.check_call_rows =
      inputs.Add("check-call",
                 {{"received", "given"}, Numbers(TableFeatures::kCheckCalls)});
  table.pawn_try_rows =
      inputs.Add("pawn-tries", {Numbers(TableFeatures::kMostPawnTries + 1)});
  table.enemy_count_rows =
      inputs.Add("enemies-left", {{"pawns", "pieces"}, counts});
  table.king_doubt_rows = inputs.Add("king-doubt", {counts});
}

// The largest variants have no rows left for these, and do without.
void FeatureSet::AddPressureInputs(const Rules& rules) {
  const Axis counts = Numbers(PressureFeatures::kRingCounts);
  const Axis drops = rules.has_hands() ? Axis{"no-drop", "drop", "safe-drop"}
                                       : Axis{"no-drop"};
  const Axis checks = {"no-check", "check", "safe-check", "safe-contact"};
  const Axis reaches = {"far", "near", "nearer", "capture"};
  RowTable longer = inputs;
  pressure.threat_rows =
      longer.Add("threat", {Owners(),
                            Kinds(rules),
                            Kinds(rules),
                            {"once", "twice"},
                            {"loose", "defended", "defended-twice"}});
  pressure.ring_rows = longer.Add("ring", {Owners(), counts, counts});
  pressure.aim_rows =
      longer.Add("aim", {Owners(), Kinds(rules), drops, checks, reaches});
  if (longer.size() > std::numeric_limits<Row>::max()) return;
  inputs = std::move(longer);
  pressure.enabled = true;
  pressure.aims = (inputs.size() - pressure.aim_rows) / (2 * kinds);
  pressure.ring_slots = AddSlots(2);
  pressure.aim_slots = AddSlots(2 * kinds);
  pressure.threat_slots = AddSlots(squares);
  for (const Color color : kColors)
    pressure.strongest_first[color] = StrongestFirst(rules.sides[color]);
}

void FeatureSet::AddPolicy(const Rules& rules) {
  const Axis aims = rules.worst_move ? Axis{"best", "worst"} : Axis{"best"};
  from_rows =
      policy.Add("from", {aims, Movers(movers), Plus(Kinds(rules), "castling"),
                          Plus(Squares(rules), "hand")});
  to_rows =
      policy.Add("to", {aims, Movers(movers), Kinds(rules), Squares(rules)});
  facts.Add("move", {aims, Movers(movers), Kinds(rules),
                     Plus(Kinds(rules), "nothing"), Numbers(kMoveFlags)});
}

}  // namespace wildzero
