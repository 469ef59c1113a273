#include "engine/solve/tables/slice.h"

#include <numeric>
#include <span>

namespace wildzero {
namespace {

// The next choice of rising squares, in the order that kBinomials ranks them.
void Advance(std::span<uint8_t> squares) {
  size_t i = 0;
  for (; i + 1 < squares.size() && squares[i] + 1 == squares[i + 1]; ++i)
    squares[i] = i;
  ++squares[i];
}

}  // namespace

template <typename Bits>
Bits Slice<Bits>::PawnsOf(const Position<Bits>& position) {
  Bits pawns = 0;
  for (const Square square : Each(position.occupied())) {
    const SideRules& side = position.rules(position.ColorOn(square));
    if (side.pieces[position.kind_on[square]].progress == Progress::kEveryMove)
      pawns |= Bit<Bits>(square);
  }
  return pawns;
}

template <typename Bits>
uint64_t Slice<Bits>::KeyOf(const Position<Bits>& position) {
  const Bits pawns = PawnsOf(position);
  uint64_t key =
      position.checks_left[kWhite] << 8 | position.checks_left[kBlack];
  for (const Square square : Each(position.occupied())) {
    key += PieceKey(position.ColorOn(square), position.kind_on[square],
                    Has(pawns, square) ? square : kHandSquare);
  }
  return key;
}

template <typename Bits>
Slice<Bits>::Slice(const Tables<Bits>& tables, const Position<Bits>& model)
    : frame_(tables) {
  frame_.checks_left = model.checks_left;
  const Bits pawns = PawnsOf(model);
  for (const Square square : Each(pawns))
    frame_.Put(model.ColorOn(square), model.kind_on[square], square);
  // A piece without a twin goes first, for only such a one can be confined.
  for (int count = 1; count <= kMostFreePieces; ++count) {
    for (const Color color : kColors) {
      for (const Kind kind : Each(model.rules(color).kinds)) {
        if (Count(model.Pieces(color, kind) & ~pawns) == count)
          AddGroup({color, kind}, count);
      }
    }
  }
  std::vector<SquareMap> symmetries = SymmetriesOf(model);
  if (groups_.empty() || groups_[0].count > 1) symmetries.resize(1);
  ConfineFirstPiece(symmetries);
  for (const Group& group : groups_) size_ *= group.way_count;
}

template <typename Bits>
void Slice<Bits>::AddGroup(const FreePiece& piece, int count) {
  Group& group = groups_.emplace_back(static_cast<int>(pieces_.size()), count);
  pieces_.insert(pieces_.end(), count, piece);
  group.way_count = kBinomials[count][frame_.rules().board.squares()];
  std::vector<uint8_t> squares(count);
  std::iota(squares.begin(), squares.end(), 0);
  for (uint32_t way = 0; way < group.way_count; ++way, Advance(squares))
    group.ways.insert(group.ways.end(), squares.begin(), squares.end());
}

template <typename Bits>
void Slice<Bits>::ConfineFirstPiece(const std::vector<SquareMap>& symmetries) {
  std::vector<uint8_t> corner;
  for (const Square square : Each(tables().all)) {
    const Square least = std::ranges::min(
        symmetries, {},
        [&](const SquareMap& map) { return map[square]; })[square];
    std::ranges::copy_if(
        symmetries, std::back_inserter(to_corner_[square]),
        [&](const SquareMap& map) { return map[square] == least; });
    if (least != square) continue;
    place_in_corner_[square] = corner.size();
    corner.push_back(square);
  }
  if (symmetries.size() == 1) return;
  groups_[0].ways = corner;
  groups_[0].way_count = corner.size();
}

template <typename Bits>
Placement Slice<Bits>::PlacementOf(const Position<Bits>& position) const {
  Placement placement{{}, position.side};
  for (const Group& group : groups_) {
    const auto [color, kind] = pieces_[group.first];
    for (int i = group.first;
         const Square square : Each(position.Pieces(color, kind)))
      placement.squares[i++] = square;
  }
  return placement;
}

template <typename Bits>
Placement Slice<Bits>::PlacementAt(int64_t index) const {
  Placement placement{};
  for (auto group = groups_.rbegin(); group != groups_.rend(); ++group) {
    const int64_t way = index % group->way_count;
    index /= group->way_count;
    for (int i = 0; i < group->count; ++i)
      placement.squares[group->first + i] = group->ways[way * group->count + i];
  }
  placement.side = static_cast<Color>(index);
  return placement;
}

template <typename Bits>
std::optional<Position<Bits>> Slice<Bits>::PositionOf(
    const Placement& placement) const {
  std::optional<Position<Bits>> position = frame_;
  position->side = placement.side;
  for (size_t i = 0; i < pieces_.size(); ++i) {
    if (Has(position->occupied(), placement.squares[i])) return std::nullopt;
    position->Put(pieces_[i].color, pieces_[i].kind, placement.squares[i]);
  }
  return position;
}

template class Slice<Bits64>;
template class Slice<Bits128>;
template class Slice<Bits256>;

}  // namespace wildzero
