#include "engine/rules/tables.h"

#include <algorithm>
#include <cstdlib>

namespace wildzero {
namespace {

// Whether `stride` is one direction of a whole rook or bishop.
bool IsLine(const ZonedStride& stride, const Geometry& board, bool diagonal) {
  return stride.range == Stride::kUnlimited && stride.way <= Stride::kLame &&
         stride.quiet && stride.capture && !stride.en_passant &&
         stride.from == board.All() && (board.All() & ~stride.to) == 0 &&
         stride.course == Stride::kStraight && std::abs(stride.files) <= 1 &&
         std::abs(stride.ranks) <= 1 &&
         (stride.files * stride.ranks != 0) == diagonal;
}

// Removes the strides of a whole rook or bishop, if the piece has all four.
bool TakeLines(PieceRules& piece, const Geometry& board, bool diagonal) {
  if (piece.cylindrical || (piece.reflective && diagonal) ||
      piece.region != board.All()) {
    return false;
  }
  const auto is_line = [&](const ZonedStride& stride) {
    return IsLine(stride, board, diagonal);
  };
  Bits64 directions = 0;
  for (const ZonedStride& stride : piece.strides) {
    if (is_line(stride)) {
      directions |= Bit<Bits64>(4 + stride.files + 3 * stride.ranks);
    }
  }
  if (Count(directions) < 4) return false;
  std::erase_if(piece.strides, is_line);
  return true;
}

template <typename Bits>
void AddLeap(const ZonedStride& stride, Square from, Square to,
             PieceTable<Bits>& table) {
  if (!Has(table.region & stride.to, to)) return;
  if (stride.quiet) table.leaps[from].quiet |= Bit<Bits>(to);
  if (stride.capture) {
    table.leaps[from].capture |= Bit<Bits>(to);
    table.leapers[to] |= Bit<Bits>(from);
  }
}

template <typename Bits>
void AddLongSteps(const MovePath& path, Square from, PieceTable<Bits>& table) {
  Bits passed = 0;
  for (const MovePath::Stop& stop : path.stops) {
    passed |= static_cast<Bits>(stop.legs);
    if (passed == 0) {
      AddLeap(path.stride, from, stop.square, table);
    } else if (Has(table.region & path.stride.to, stop.square)) {
      table.long_steps[from].push_back(
          {passed, stop.square, path.stride.en_passant});
      table.long_step_origins |= Bit<Bits>(from);
    }
    passed |= Bit<Bits>(stop.square);
  }
}

template <typename Bits>
void AddPath(MovePath path, Square from, PieceTable<Bits>& table) {
  const bool hops = path.stride.way >= Stride::kHopper;
  if (!hops && path.stops.size() == 1 && path.stops[0].legs == 0) {
    AddLeap(path.stride, from, path.stops[0].square, table);
    return;
  }
  if (!hops && path.stride.quiet &&
      (!path.stride.capture || path.stride.en_passant)) {
    MovePath quiet = path;
    quiet.stride.capture = false;
    AddLongSteps(quiet, from, table);
    path.stride.quiet = false;
  }
  if (path.stride.quiet || path.stride.capture) {
    path.stride.to &= table.region;
    table.paths[from].push_back(std::move(path));
    table.has_paths = true;
  }
}

template <typename Bits>
void FillPiece(const Geometry& board, PieceRules piece, bool attacks,
               PieceTable<Bits>& table) {
  table.region = static_cast<Bits>(piece.region);
  table.promotion_region = static_cast<Bits>(piece.promotion_region);
  table.straight = attacks && TakeLines(piece, board, /*diagonal=*/false);
  table.diagonal = attacks && TakeLines(piece, board, /*diagonal=*/true);
  for (Square from = 0; from < board.squares(); ++from) {
    for (MovePath& path : TracePaths(board, piece, from)) {
      AddPath(std::move(path), from, table);
    }
  }
}

template <typename Bits>
SideTable<Bits> MakeSide(const Rules& rules, Color color) {
  SideTable<Bits> side;
  side.pieces.resize(rules.kind_count());
  for (const Kind kind : Each(rules.sides[color].kinds)) {
    PieceTable<Bits>& table = side.pieces[kind];
    const bool attacks = !Has(rules.sides[color].charmers, kind);
    FillPiece(rules.board, rules.sides[color].pieces[kind], attacks, table);
    if (!attacks) continue;
    if (table.has_paths) side.path_attackers |= Bit<KindSet>(kind);
    if (std::ranges::any_of(table.leapers, [](Bits set) { return set != 0; })) {
      side.leap_attackers |= Bit<KindSet>(kind);
    }
  }
  return side;
}

bool HasSpecialEndings(const SideRules& side) {
  return side.checks_to_win > 0 || side.goal.region != 0 ||
         !side.extinctions.empty() || !side.ending_rules.empty() ||
         side.passing != Passing::kNever || side.captures_explode ||
         side.guarded != Guarded::kOnlyOne ||
         (side.royals != 0 && !side.obeys_check);
}

}  // namespace

template <typename Bits>
Tables<Bits>::Tables(const Rules& source)
    : rules(source),
      has_parts(source.has_parts),
      lines(source.board),
      all(static_cast<Bits>(source.board.All())),
      sides{MakeSide<Bits>(source, kWhite), MakeSide<Bits>(source, kBlack)} {
  for (Square square = 0; square < rules.board.squares(); ++square) {
    if (rules.board.IsLight(square)) light |= Bit<Bits>(square);
    neighbours[square] =
        lines.Straight(square, all) | lines.Diagonal(square, all);
  }
  for (const Color color : kColors) {
    const SideRules& side = rules.sides[color];
    const bool simple_check = side.guarded == Guarded::kOnlyOne &&
                              sides[Other(color)].path_attackers == 0 &&
                              side.check_rules.empty() &&
                              !side.effects_bear_on_check;
    sides[color].masks_suffice = side.may_give_check &&
                                 side.move_rules.empty() &&
                                 (simple_check || !side.obeys_check);
    has_special_endings |= HasSpecialEndings(side);
  }
  // An event can expose a king to capture, and so can a wrong guess at a world.
  has_special_endings |= !rules.gifts.empty() || rules.hides_enemies;
}

template struct Tables<Bits64>;
template struct Tables<Bits128>;
template struct Tables<Bits256>;

}  // namespace wildzero
