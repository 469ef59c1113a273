#include "engine/variants/import/side_view.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"

namespace wildzero {

Bits128 SideView::Ranks(int first, int last) const {
  Bits128 region = 0;
  for (int rank = std::max(first, 1); rank <= std::min(last, board.ranks);
       ++rank) {
    region |= board.Rank(color == kWhite ? rank - 1 : board.ranks - rank);
  }
  return region;
}

Bits128 SideView::Mobility(const Form& form) const {
  const std::string key =
      "mobilityRegion" + absl::AsciiStrToLower(Key("") + form.type);
  // An empty list lifts the restriction.
  if (values.Text(key).starts_with('-')) return board.All();
  return values.Region(key, board, board.All());
}

Square SideView::Step(Square from, Displacement by) const {
  const int sign = color == kWhite ? 1 : -1;
  const int file = board.FileOf(from) + sign * by.first;
  const int rank = board.RankOf(from) + sign * by.second;
  return board.Holds(file, rank) ? board.At(file, rank) : kNoSquare;
}

std::set<Displacement> SideView::Reach(const std::vector<Stride>& strides,
                                       bool Stride::* mode) const {
  std::set<Displacement> reach;
  for (const Stride& s : strides) {
    for (int n = 1; s.*mode && n <= s.range; ++n) {
      if (!board.Holds(std::abs(n * s.files), std::abs(n * s.ranks))) break;
      reach.emplace(n * s.files, n * s.ranks);
    }
  }
  return reach;
}

}  // namespace wildzero
