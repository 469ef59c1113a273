// `board.holes` and `walls`: walls that are there from the start, or are
// placed.
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
Bits ArrowTargets(const Position<Bits>& position) {
  const Action last = position.memory.last_move;
  const Square archer =
      Shoots(position.rules(position.side), last) ? last.from() : last.to();
  if (!Has(position.by_color[position.side], archer)) return 0;
  const auto& piece =
      position.tables->piece(position.side, position.kind_on[archer]);
  return ReachOf(*position.tables, piece, archer, position.occupied()).quiet |
         LongStepTargets(piece, archer, position.occupied());
}

template <typename Bits>
Bits Edges(const Position<Bits>& position) {
  const Tables<Bits>& tables = *position.tables;
  Bits edges = 0;
  for (const Square square : Each(position.vacant())) {
    const Bits beside = tables.lines.Straight(square, tables.all);
    if (Count(beside & ~position.walls) < 4) edges |= Bit<Bits>(square);
  }
  return edges;
}

// Whatever they do to check.
template <typename Bits>
Bits Places(const Position<Bits>& position) {
  const WallRules& walls = position.rules(position.side).walls;
  const Bits free = position.vacant() & static_cast<Bits>(walls.region);
  switch (walls.placement) {
    case WallPlacement::kArrow:
      return free & ArrowTargets(position);
    case WallPlacement::kTrail:
      return free & Bit<Bits>(position.memory.last_origin());
    case WallPlacement::kEdge:
      return free & Edges(position);
    default:
      return free;
  }
}

template <typename Bits>
bool IsLegalWall(const Position<Bits>& position, Square square) {
  const SideRules& rules = position.rules(position.side);
  return (!rules.obeys_check && rules.may_give_check) ||
         HasLostKing(position, Other(position.side)) ||
         LeavesLegalPosition(position, Action::Wall(square));
}

template <typename Bits>
void ListWalls(const Position<Bits>& position, ActionList& moves) {
  for (const Square square : Each(Places(position))) {
    if (IsLegalWall(position, square)) moves.push_back(Action::Wall(square));
  }
}

bool NeedsWall(const WallRules& walls, Action move) {
  const bool leaves_no_trail =
      move.type() == Action::kDrop && walls.placement == WallPlacement::kTrail;
  return walls.follow_moves() && move.type() <= Action::kDrop &&
         !leaves_no_trail;
}

template <typename Bits>
bool CanComplete(const Position<Bits>& after, Action move) {
  if (!NeedsWall(after.rules(after.side).walls, move)) return true;
  for (const Square square : Each(Places(after))) {
    if (IsLegalWall(after, square)) return true;
  }
  return false;
}

template <typename Bits>
void Build(Position<Bits>& after, Action move) {
  const WallRules& walls = after.rules(after.side).walls;
  if (move.type() == Action::kWall) {
    if (walls.placement == WallPlacement::kDuck)
      after.walls = static_cast<Bits>(after.rules().holes);
    after.walls |= Bit<Bits>(move.to());
  }
  after.memory.wall_due = false;
  if (!NeedsWall(walls, move)) return;
  after.memory.last_move = move;
  after.memory.wall_due = Places(after) != 0;
}

void AddWallsAfterMoves(const Rules& rules, SideRules& side) {
  side.wall_source.emplace([](const auto& position, ActionList& moves) {
    ListWalls(position, moves);
  });
  // A move leaves its origin free, so a duck without check always has a place.
  const bool always_fits = side.walls.placement <= WallPlacement::kDuck &&
                           side.walls.region == rules.board.All() &&
                           !side.obeys_check && side.may_give_check;
  if (always_fits) return;
  side.move_rules.emplace_back(
      [](const auto& /*before*/, const auto& after, Action move) {
        return CanComplete(after, move);
      });
  // Check is judged once the wall stands.
  side.check_rules.emplace_back([](const auto& position, Square king,
                                   auto /*occupied*/, auto checkers) {
    return position.memory.wall_due && position.ColorOn(king) == position.side
               ? 0
               : checkers;
  });
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  ASSIGN_OR_RETURN(rules.holes,
                   FindRegion(rules.board, spec.board().holes(), kWhite));
  SideRules& side = rules.sides[color];
  WallRules& walls = side.walls;
  walls.placement = static_cast<WallPlacement>(spec.walls().placement());
  walls.instead_of_move = spec.walls().instead_of_move();
  ASSIGN_OR_RETURN(walls.region, FindRegion(rules.board, spec.walls().region(),
                                            color, rules.board.All()));
  rules.has_walls |= rules.holes != 0 || rules.places_walls();
  if (walls.placement == WallPlacement::kNone) return absl::OkStatus();
  const WallPlacement other = rules.sides[Other(color)].walls.placement;
  RETURN_IF_ERROR(Refuse({
      {walls.instead_of_move && (walls.placement == WallPlacement::kArrow ||
                                 walls.placement == WallPlacement::kTrail),
       "instead_of_move",
       "an arrow or a trail needs a move; remove `instead_of_move`"},
      {other != WallPlacement::kNone &&
           (other == WallPlacement::kDuck) !=
               (walls.placement == WallPlacement::kDuck),
       "walls",
       "a duck cannot be told from other walls; let both sides move it"},
  }));
  NoteRegion(walls.region, rules);
  side.effects.emplace_back([](const auto& /*before*/, auto& after,
                               Action move) { Build(after, move); });
  if (walls.follow_moves()) {
    AddWallsAfterMoves(rules, side);
  } else {
    side.list_rules.emplace_back([](const auto& position, ActionList& moves) {
      if (!InCheck(position, position.side)) ListWalls(position, moves);
    });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("walls", Compile);

}  // namespace
}  // namespace wildzero
