// `draw.counting`: the honour counts of makruk and its kin.
#include <algorithm>
#include <vector>

#include "engine/messages/error_location.h"
#include "engine/rules/endings.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// Twice this, and one more ply, must fit a byte.
constexpr int kMostMoves = 127;

struct Limit {
  KindSet kinds;
  int at_least;
  int moves;
};

struct Counting {
  std::vector<Limit> bare_king = {};
  bool from_piece_count = false;
  int moves = 0;
  int at_most_pieces = 0;
  std::array<KindSet, 2> pawns = {};  // What can promote.
};

// The moves that `color` may count to, or 0.
template <typename Bits>
int LimitFor(const Position<Bits>& position, Color color,
             const Counting& counting) {
  const int own = Count(position.by_color[color]);
  if (!HasSeveral(position.by_color[Other(color)])) return 0;
  if (own > 1 && counting.at_most_pieces > 0)
    return own <= counting.at_most_pieces ? counting.moves : 0;
  for (const Color each : kColors) {
    if (position.PiecesOf(each, counting.pawns[each]) != 0) return 0;
  }
  if (own > 1) return counting.moves;
  for (const Limit& limit : counting.bare_king) {
    if (Count(position.PiecesOf(Other(color), limit.kinds)) >= limit.at_least)
      return limit.moves;
  }
  return 0;
}

// Does nothing if `color` has no limit.
template <typename Bits>
void BeginCount(Position<Bits>& position, Color color,
                const Counting& counting) {
  const int limit = LimitFor(position, color, counting);
  if (limit == 0) return;
  const bool from_pieces =
      counting.from_piece_count && !HasSeveral(position.by_color[color]);
  const int plies =
      2 * Count(position.pieces()) - (color == position.side ? 0 : 1);
  position.memory.count_limit = 2 * limit;
  position.memory.count = from_pieces ? std::min(plies, UINT8_MAX) : 0;
}

template <typename Bits>
void CountMove(const Position<Bits>& before, Position<Bits>& after, Action move,
               const Counting& counting) {
  const Color mover = before.side;
  PartMemory& memory = after.memory;
  if (memory.count_limit > 0 && memory.count < UINT8_MAX) ++memory.count;
  const auto is_bare = [&](Color color) {
    return !HasSeveral(after.by_color[color]);
  };
  const bool takes_pawn =
      move.type() == Action::kCapture &&
      Has(counting.pawns[after.side], before.kind_on[move.to()]);
  if (counting.from_piece_count && takes_pawn && is_bare(mover))
    BeginCount(after, mover, counting);
  if (memory.count_limit == 0 ||
      ((move.captures() || move.promotes()) && is_bare(after.side)))
    BeginCount(after, after.side, counting);
}

absl::StatusOr<Counting> CompileCounting(const proto::Counting& spec,
                                         const Rules& rules) {
  Counting counting{.from_piece_count = spec.from_piece_count(),
                    .moves = spec.moves(),
                    .at_most_pieces = spec.at_most_pieces()};
  RETURN_IF_ERROR(CheckRange("moves", spec.moves(), 0, kMostMoves));
  for (const proto::Counting::Limit& limit : spec.bare_king()) {
    RETURN_IF_ERROR(CheckRange("moves", limit.moves(), 1, kMostMoves));
    KindSet kinds = rules.sides[kWhite].kinds | rules.sides[kBlack].kinds;
    if (limit.has_piece()) {
      ASSIGN_OR_RETURN(const Kind kind, FindKind(rules, limit.piece()));
      kinds = Bit<KindSet>(kind);
    }
    counting.bare_king.push_back({kinds, limit.at_least(), limit.moves()});
  }
  for (const Color color : kColors) {
    for (const Kind kind : Each(rules.sides[color].kinds)) {
      if (rules.sides[color].pieces[kind].promotes_to != 0)
        counting.pawns[color] |= Bit<KindSet>(kind);
    }
  }
  return counting;
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  const proto::Counting& fields = spec.draw().counting();
  if (fields.bare_king().empty() && fields.moves() == 0)
    return absl::OkStatus();
  ASSIGN_OR_RETURN(const Counting counting,
                   AtField({"counting"}, CompileCounting(fields, rules)));
  rules.has_count = true;
  SideRules& side = rules.sides[color];
  side.notes.emplace_back(
      [counting](const auto& before, auto& after, Action move) {
        CountMove(before, after, move, counting);
      });
  side.draw_rules.emplace_back([](const auto& position) {
    const PartMemory& memory = position.memory;
    return memory.count > memory.count_limit ? Tie(position, Ending::kCounting)
                                             : Outcome();
  });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("counting", Compile);

}  // namespace
}  // namespace wildzero
