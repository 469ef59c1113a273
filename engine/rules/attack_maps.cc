#include "engine/rules/attack_maps.h"

#include <algorithm>

#include "engine/board/width_dispatch.h"
#include "engine/rules/attacks.h"

namespace wildzero {
namespace {

template <typename Bits>
void FindCheckingSquares(const Position<Bits>& position, Color color,
                         typename SideAttacks<Bits>::ByKind& squares) {
  const int kinds = position.rules().kind_count();
  const Bits kings = position.Royals(Other(color));
  if (kings == 0) {
    std::fill_n(squares.begin(), kinds, 0);
    return;
  }
  const Square king = First(kings);
  const Tables<Bits>& tables = *position.tables;
  const Bits straight = tables.lines.Straight(king, position.occupied());
  const Bits diagonal = tables.lines.Diagonal(king, position.occupied());
  for (Kind kind = 0; kind < kinds; ++kind) {
    const PieceTable<Bits>& piece = tables.piece(color, kind);
    squares[kind] = piece.leapers[king] | (piece.straight ? straight : 0) |
                    (piece.diagonal ? diagonal : 0);
  }
}

}  // namespace

template <typename Bits>
SideAttacks<Bits>::SideAttacks(const Position<Bits>& position, Color color) {
  WithBestInstructionsFor<Bits>(
      [this, &position, color] { Find(position, color); });
}

template <typename Bits>
void SideAttacks<Bits>::Find(const Position<Bits>& position, Color color) {
  const Tables<Bits>& tables = *position.tables;
  const SideRules& rules = position.rules(color);
  const Bits occupied = position.occupied();
  const Bits army =
      position.by_color[color] & ~position.PiecesOf(color, rules.charmers);
  const int kinds = position.rules().kind_count();
  Bits once = 0;
  Bits again = 0;
  Bits by_commoners = 0;
  for (Kind kind = 0; kind < kinds; ++kind) {
    const PieceTable<Bits>& piece = tables.piece(color, kind);
    Bits reached = 0;
    const auto add = [&](Bits squares) {
      again |= once & squares;
      once |= squares;
      reached |= squares;
    };
    const Bits origins = position.by_kind[kind] & army;
    if (piece.straight || piece.diagonal || piece.has_paths) {
      for (const Square from : Each(origins))
        add(ReachOf(tables, piece, from, occupied).capture);
    } else {
      for (const Square from : Each(origins)) add(piece.leaps[from].capture);
    }
    by_kind[kind] = reached;
    by_commoners |= Has(rules.royals, kind) ? 0 : reached;
  }
  attacked = once;
  twice = again;
  guarded = by_commoners;
  FindCheckingSquares(position, color, checking);
}

template struct SideAttacks<Bits64>;
template struct SideAttacks<Bits128>;
template struct SideAttacks<Bits256>;

}  // namespace wildzero
