#include "engine/nn/features/feature_set.h"

#include <limits>
#include <utility>

#include "engine/game/magic/board_events.h"
#include "engine/nn/features/input_feature.h"

namespace wildzero {
namespace {

// Two movers, each picking the best move or the worst.
constexpr int kMostBanks = 4;
constexpr int kMostSlots = std::numeric_limits<PolicySlot>::max();
static_assert(2 * kMostBanks * (kMaxKinds + 1) * (kMaxSquares + 1) <=
              kMostSlots);
static_assert(kMostBanks * kMaxKinds * (kMaxKinds + 1) *
                  FeatureSet::kMoveFlags <=
              kMostSlots);

Axis Plus(Axis labels, std::string label) {
  labels.push_back(std::move(label));
  return labels;
}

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

}  // namespace

FeatureSet::FeatureSet(const Rules& rules)
    : kinds(rules.kind_count()),
      squares(rules.LargestBoard().squares()),
      movers(static_cast<int>(axis::Movers(rules).size())),
      seen{MapSquares(rules, rules.board),
           MapSquares(rules, rules.LargestBoard())} {
  for (int file = 0; rules.mirrors && file < rules.board.files / 2; ++file)
    mirroring_squares |= rules.LargestBoard().File(file);
  inputs.Add("empty", {});
  const Axis aims = rules.worst_move ? Axis{"best", "worst"} : Axis{"best"};
  const Axis sides = axis::Movers(rules);
  const Axis pieces = axis::Kinds(rules);
  const Axis places = axis::Squares(rules);
  from_slots = policy.Add(
      "from", {aims, sides, Plus(pieces, "castling"), Plus(places, "hand")});
  to_slots = policy.Add("to", {aims, sides, pieces, places});
  if (rules.places_walls())
    wall_slots = policy.Add("wall", {aims, sides, places});
  move_features.Add("move", {aims, sides, pieces, Plus(pieces, "nothing"),
                             axis::Numbers(kMoveFlags)});
}

FeatureSet::~FeatureSet() = default;

int FeatureSet::AddSlots(int count) {
  return std::exchange(slot_count, slot_count + count);
}

void FeatureSet::UseLooseSlots() {
  if (loose_slots < 0) loose_slots = AddSlots(kLooseSlots);
}

}  // namespace wildzero
