// A definition as it applies to one side.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/variants/import/army.h"

namespace wildzero {

// In files and ranks, as White plays it.
using Displacement = std::pair<int, int>;

using Entries = google::protobuf::RepeatedPtrField<std::string>;

// `region` as entries of a variant file, flipped for Black.
void WriteRegion(const Geometry& board, SquareSet region, Color color,
                 Entries& entries);

// Its keys are given without "White" or "Black", and its regions are literal.
struct SideView {
  SideView Enemy() const { return {values, board, army, Other(color)}; }
  std::string Key(std::string_view key) const { return ForColor(key, color); }
  bool Lists(std::string_view key, const Form& form) const {
    return values.Lists(Key(key), form.type);
  }
  SquareSet Region(std::string_view key, SquareSet fallback = 0) const {
    return values.Region(Key(key), board, fallback);
  }

  // `region` as entries of a variant file, as this side sees the board.
  void Write(SquareSet region, Entries& entries) const {
    WriteRegion(board, region, color, entries);
  }
  // The names of the forms whose types the key lists. It is given in full.
  std::vector<std::string> NamesListed(std::string_view key) const;
  // Whether it may become any of `promotionPieceTypes`.
  bool PromotesAsPawn(const Form& form) const;
  // Where it has no quiet move, if going there is illegal.
  SquareSet DeadEnds(const Form& form) const;

  // Ranks as this side counts them, from 1.
  SquareSet Ranks(int first, int last) const;
  // Where the piece may move to.
  SquareSet Mobility(const Form& form) const;
  // kNoSquare if that is off the board.
  Square Step(Square from, Displacement by) const;
  // Where strides that are quiet, or that capture, lead on an empty board.
  std::set<Displacement> Reach(const std::vector<Stride>& strides,
                               bool Stride::* mode) const;

  Values& values;
  const Geometry& board;
  const Army& army;
  Color color;
};

}  // namespace wildzero
