// Where pieces can go, what they attack, and who is in check.
#pragma once

#include "engine/rules/position.h"

namespace wildzero {

template <typename Bits>
Bits WalkPath(const MovePath& path, Bits occupied) {
  auto stop = path.stops.begin();
  int left = path.stride.range;
  if (path.stride.way >= Stride::kHopper) {
    while (stop != path.stops.end() && !Has(occupied, stop->square)) ++stop;
    if (stop == path.stops.end()) return 0;
    ++stop;
    if (path.stride.way == Stride::kGrasshopper) left = 1;
  }
  Bits reached = 0;
  for (; stop != path.stops.end() && left > 0; ++stop, --left) {
    if ((static_cast<Bits>(stop->legs) & occupied) != 0) break;
    reached |= Bit<Bits>(stop->square);
    if (Has(occupied, stop->square)) break;
  }
  return reached;
}

template <typename Bits>
[[gnu::noinline]] Reach<Bits> WalkPaths(const PieceTable<Bits>& piece,
                                        Square from, Bits occupied) {
  Reach<Bits> reach;
  for (const MovePath& path : piece.paths[from]) {
    const Bits squares =
        WalkPath(path, occupied) & static_cast<Bits>(path.stride.to);
    if (path.stride.quiet) reach.quiet |= squares;
    if (path.stride.capture) reach.capture |= squares;
  }
  return reach;
}

// Everything but long steps.
template <typename Bits>
[[gnu::always_inline]] inline Reach<Bits> ReachOf(const Tables<Bits>& tables,
                                                  const PieceTable<Bits>& piece,
                                                  Square from, Bits occupied) {
  Reach<Bits> reach = piece.leaps[from];
  Bits lines = 0;
  if (piece.straight) lines |= tables.lines.Straight(from, occupied);
  if (piece.diagonal) lines |= tables.lines.Diagonal(from, occupied);
  if (piece.has_paths) [[unlikely]] {
    const Reach<Bits> walked = WalkPaths(piece, from, occupied);
    reach.quiet |= walked.quiet;
    reach.capture |= walked.capture;
  }
  return {reach.quiet | lines, reach.capture | lines};
}

template <typename Bits>
Bits LongStepTargets(const PieceTable<Bits>& piece, Square from,
                     Bits occupied) {
  Bits targets = 0;
  for (const LongStep<Bits>& step : piece.long_steps[from]) {
    targets |= (step.passed & occupied) == 0 ? Bit<Bits>(step.to) : 0;
  }
  return targets;
}

// The pieces of `by` that could capture on `square`, given `occupied`.
template <typename Bits>
Bits Attackers(const Position<Bits>& position, Square square, Color by,
               Bits occupied) {
  const Tables<Bits>& tables = *position.tables;
  const SideTable<Bits>& side = tables.sides[by];
  Bits found = (tables.lines.Straight(square, occupied) & position.straight) |
               (tables.lines.Diagonal(square, occupied) & position.diagonal);
  for (const Kind kind : Each(side.leap_attackers)) {
    found |= side.pieces[kind].leapers[square] & position.by_kind[kind];
  }
  for (const Kind kind : Each(side.path_attackers)) {
    for (const Square from : Each(position.Pieces(by, kind))) {
      if (Has(WalkPaths(side.pieces[kind], from, occupied).capture, square)) {
        found |= Bit<Bits>(from);
      }
    }
  }
  return found & position.by_color[by];
}

// Every square on which `by` could capture, given `occupied`.
template <typename Bits>
Bits AttackMap(const Position<Bits>& position, Color by, Bits occupied) {
  const Tables<Bits>& tables = *position.tables;
  const SideTable<Bits>& side = tables.sides[by];
  const Bits own = position.by_color[by];
  Bits attacked = 0;
  for (const Square from : Each(position.straight & own)) {
    attacked |= tables.lines.Straight(from, occupied);
  }
  for (const Square from : Each(position.diagonal & own)) {
    attacked |= tables.lines.Diagonal(from, occupied);
  }
  for (const Kind kind : Each(side.leap_attackers)) {
    const auto& leaps = side.pieces[kind].leaps;
    for (const Square from : Each(position.by_kind[kind] & own)) {
      attacked |= leaps[from].capture;
    }
  }
  for (const Kind kind : Each(side.path_attackers)) {
    for (const Square from : Each(position.by_kind[kind] & own)) {
      attacked |= WalkPaths(side.pieces[kind], from, occupied).capture;
    }
  }
  return attacked;
}

template <typename Bits>
Bits AttackMap(const Position<Bits>& position, Color by) {
  return AttackMap(position, by, position.occupied());
}

// Whether a capture by `by` on `square` would blow up its own king.
template <typename Bits>
bool ShieldedByEnemyKing(const Position<Bits>& position, Square square,
                         Color by) {
  const SideRules& rules = position.rules(by);
  if (!rules.captures_explode) return false;
  const Bits kings = position.PiecesOf(by, rules.royals & ~rules.blast_proof);
  return (position.tables->neighbours[square] & kings) != 0;
}

template <typename Bits>
[[gnu::noinline]] Bits CheckersByParts(const Position<Bits>& position,
                                       Square square, Color color,
                                       Bits occupied) {
  Bits checkers = Attackers(position, square, Other(color), occupied);
  for (const auto& correct : position.rules(color).check_rules)
    checkers = correct(position, square, occupied, checkers);
  return checkers;
}

// The pieces that would give check to a king of `color` on `square`.
template <typename Bits>
Bits Checkers(const Position<Bits>& position, Square square, Color color,
              Bits occupied) {
  if (ShieldedByEnemyKing(position, square, Other(color))) return 0;
  if (position.tables->has_parts) [[unlikely]]
    return CheckersByParts(position, square, color, occupied);
  return Attackers(position, square, Other(color), occupied);
}

template <typename Bits>
[[gnu::noinline]] Bits GuardedOfSeveral(const Position<Bits>& position,
                                        Color color, Bits royals) {
  const SideRules& rules = position.rules(color);
  const Geometry& board = position.rules().board;
  Square nearest = First(royals);
  switch (rules.guarded) {
    case Guarded::kLast:
      return 0;
    case Guarded::kNearestA1:
      for (const Square square : Each(royals)) {
        if (board.FileOf(square) < board.FileOf(nearest)) nearest = square;
      }
      return Bit<Bits>(nearest);
    case Guarded::kAllAtOnce:
      for (const Square king : Each(royals)) {
        if (Checkers(position, king, color, position.occupied()) == 0) return 0;
      }
      return royals;
    case Guarded::kLastOfEachKind:
      for (const Kind kind : Each(rules.royals)) {
        const Bits alike = position.Pieces(color, kind);
        if (HasSeveral(alike)) royals ^= alike;
      }
      return royals;
    default:
      return royals;
  }
}

// The royal pieces that check applies to.
template <typename Bits>
Bits GuardedKings(const Position<Bits>& position, Color color) {
  const SideRules& rules = position.rules(color);
  const Bits royals = rules.obeys_check ? position.Royals(color) : 0;
  return HasSeveral(royals) ? GuardedOfSeveral(position, color, royals)
                            : royals;
}

template <typename Bits>
bool InCheck(const Position<Bits>& position, Color color) {
  Bits checkers = 0;
  for (const Square king : Each(GuardedKings(position, color))) {
    checkers |= Checkers(position, king, color, position.occupied());
  }
  return checkers != 0;
}

template <typename Bits>
bool HasLostKing(const Position<Bits>& position, Color color) {
  const KindSet royals = position.rules(color).royals;
  if (royals == 0 || position.Royals(color) != 0) return false;
  int in_hand = 0;
  for (const Kind kind : Each(royals)) in_hand += position.hands[color][kind];
  return in_hand == 0;
}

}  // namespace wildzero
