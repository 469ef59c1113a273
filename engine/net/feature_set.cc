#include "engine/net/feature_set.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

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

Axis Squares(const Geometry& board) {
  Axis axis;
  for (Square s = 0; s < board.squares(); ++s) axis.push_back(board.Name(s));
  return axis;
}

// Shared rows go by White's name, so that they carry over to unequal sides.
Axis Movers(int count) {
  return count == 1 ? Axis{"white"} : Axis{"white", "black"};
}

Axis Owners() { return {"own", "enemy"}; }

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
      squares(rules.board.squares()),
      movers(rules.symmetry == Symmetry::kNone ? 2 : 1) {
  for (int view = 0; view < Inputs::kViews; ++view) {
    const bool flip = (view & 1) != 0 && rules.symmetry == Symmetry::kFlipped;
    for (Square square = 0; square < squares; ++square) {
      const Square upright = flip ? rules.board.Flip(square) : square;
      seen[view][square] = view >= 2 ? rules.board.Mirror(upright) : upright;
    }
  }
  inputs.Add("empty", {});
  AddBoardInputs(rules);
  AddStateInputs(rules);
  AddPolicy(rules);
}

void FeatureSet::AddBoardInputs(const Rules& rules) {
  piece_rows =
      inputs.Add("piece", {Movers(movers), Owners(), Kinds(rules),
                           Squares(rules.board), Numbers(kThreatStates)});
  piece_row_count = inputs.size() - piece_rows;
  slot_count = squares;
  if (rules.marks_promotions) {
    mark_rows = inputs.Add("promoted", {Owners(), Kinds(rules)});
    mark_slots = std::exchange(slot_count, slot_count + squares);
  }
  if (rules.has_hands()) {
    constexpr int kLevels = kHandLevels.size();
    hand_rows = inputs.Add(
        "hand", {Movers(movers), Owners(), Kinds(rules), Numbers(kLevels)});
    hand_slots = std::exchange(slot_count, slot_count + 2 * kinds * kLevels);
  }
}

void FeatureSet::AddStateInputs(const Rules& rules) {
  state_slots = slot_count;
  slot_count = (slot_count + kStateSlots + 63) / 64 * 64;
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

void FeatureSet::AddPolicy(const Rules& rules) {
  const Axis aims = rules.worst_move ? Axis{"best", "worst"} : Axis{"best"};
  from_rows =
      policy.Add("from", {aims, Movers(movers), Plus(Kinds(rules), "castling"),
                          Plus(Squares(rules.board), "hand")});
  to_rows = policy.Add(
      "to", {aims, Movers(movers), Kinds(rules), Squares(rules.board)});
  facts.Add("move", {aims, Movers(movers), Kinds(rules),
                     Plus(Kinds(rules), "nothing"), Numbers(kMoveFlags)});
}

}  // namespace wildzero
