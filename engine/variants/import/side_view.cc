#include "engine/variants/import/side_view.h"

#include <algorithm>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace wildzero {

void WriteRegion(const Geometry& board, SquareSet region, Color color,
                 Entries& entries) {
  if (color == kBlack) region = board.FlipSet(region);
  const auto is_whole = [&](int rank) {
    return (board.Rank(rank) & ~region) == 0;
  };
  for (int rank = 0; rank < board.ranks; ++rank) {
    if (!is_whole(rank)) {
      for (const Square square : Each(region & board.Rank(rank)))
        entries.Add(board.Name(square));
      continue;
    }
    const int first = rank;
    while (rank + 1 < board.ranks && is_whole(rank + 1)) ++rank;
    entries.Add(first == rank
                    ? absl::StrCat("rank ", rank + 1)
                    : absl::StrCat("ranks ", first + 1, " to ", rank + 1));
  }
}

std::vector<std::string> SideView::NamesListed(std::string_view key) const {
  std::vector<std::string> names;
  values.Types(key);
  for (const Form& form : army.forms) {
    if (values.Lists(key, form.type)) names.push_back(form.name);
  }
  return names;
}

bool SideView::PromotesAsPawn(const Form& form) const {
  const bool listed = Lists("promotionPawnTypes", form);
  return form.type == "pawn" || (listed && form.type != "king");
}

SquareSet SideView::DeadEnds(const Form& form) const {
  if (!values.Switch("immobilityIllegal") || form.type == "king") return 0;
  const auto moves = Reach(form.moves.always.strides, &Stride::quiet);
  SquareSet stuck = 0;
  for (const Square square : Each(board.All() & ~army.walls)) {
    const auto leads_on = [&](const Displacement& move) {
      const Square to = Step(square, move);
      return to != kNoSquare && !Has(army.walls, to);
    };
    if (std::ranges::none_of(moves, leads_on)) stuck |= Bit(square);
  }
  return stuck;
}

SquareSet SideView::Ranks(int first, int last) const {
  SquareSet region = 0;
  for (int rank = std::max(first, 1); rank <= std::min(last, board.ranks);
       ++rank) {
    region |= board.Rank(color == kWhite ? rank - 1 : board.ranks - rank);
  }
  return region;
}

SquareSet SideView::Mobility(const Form& form) const {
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
