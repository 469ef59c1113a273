#include "engine/variants/parts_compiler.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/messages/error_location.h"
#include "engine/rules/paths.h"
#include "engine/rules/setup.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

bool IsRide(const PieceRules& piece, const Stride& stride) {
  return stride.range > 1 && stride.course == Stride::kStraight &&
         !piece.reflective;
}

// In each direction one piece at most rides to a square, and one hops there.
// Alice has two boards for that.
int MostRides(const Rules& rules, const SideRules& side) {
  std::set<std::tuple<int, int, bool>> directions;
  for (const PieceRules& piece : side.pieces) {
    for (const Stride& stride : piece.strides) {
      if (IsRide(piece, stride))
        directions.emplace(stride.files, stride.ranks,
                           stride.way >= Stride::kHopper);
    }
  }
  return static_cast<int>(directions.size()) * rules.board.squares() *
         (rules.alice ? 2 : 1);
}

struct MoveCounts {
  int all = 0;
  int without_rides = 0;  // With every promotion.
};

MoveCounts MovesFrom(const Rules& rules, const PieceRules& piece, Square from) {
  SquareSet reach = 0;
  SquareSet without_rides = 0;
  for (const MovePath& path : TracePaths(rules.board, piece, from)) {
    reach |= path.Squares();
    if (!IsRide(piece, path.stride)) without_rides |= path.Squares();
  }
  const SquareSet promoting =
      piece.promotes_on_leaving ? reach : reach & piece.promotion_region;
  const int further = Count(promoting) * Count(Bits64{piece.promotes_to}) +
                      static_cast<int>(piece.double_moves.size());
  return {Count(reach) + further, Count(without_rides) + further};
}

// Counts by origin, or else the rides by target, which is fewer on a large
// board.
int MostPieceMoves(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  const Geometry& board = rules.board;
  const int gate_rank = color == kWhite ? 0 : board.ranks - 1;
  MoveCounts total;
  int gatings = 0;
  for (Square from = 0; from < board.squares(); ++from) {
    MoveCounts most;
    for (const Kind kind : Each(side.kinds)) {
      const MoveCounts moves = MovesFrom(rules, side.pieces[kind], from);
      most.all = std::max(most.all, moves.all);
      most.without_rides = std::max(most.without_rides, moves.without_rides);
    }
    total.all += most.all;
    total.without_rides += most.without_rides;
    if (side.gating && board.RankOf(from) == gate_rank)
      gatings += (most.all + 4) * Count(Bits64{side.kinds}) + 4;
  }
  return gatings +
         std::min(total.all, total.without_rides + MostRides(rules, side));
}

// An upper bound on the moves that a side can have at once.
int MostActions(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  const Geometry& board = rules.board;
  const int castlings = 2 * board.files;
  int total = MostPieceMoves(rules, color) + castlings;
  for (const Kind kind : Each(side.drops ? side.kinds : 0))
    total +=
        board.squares() * (side.pieces[kind].also_drops_as == kNoKind ? 1 : 2);
  // Marked pieces in hand, and a jumper's hops.
  if (rules.marks != 0) total += (kMaxMarkedInHand + 8) * board.squares();
  // Walls, a pass, first moves, and promotions that are moves.
  if (rules.has_parts) total += 16 * board.squares();
  return total;
}

bool HasParts(const SideRules& side) {
  return !side.drop_rules.empty() || side.move_source ||
         !side.list_rules.empty() || !side.effects.empty() ||
         !side.notes.empty() || !side.check_rules.empty() ||
         !side.cycle_rules.empty() || side.moves_per_turn > 1 ||
         side.passing != Passing::kNever || side.unlimited_drops;
}

absl::Status CountSteps(const proto::Turns& turns, Rules& rules) {
  rules.first_turn_moves = rules.sides[kWhite].moves_per_turn;
  if (turns.has_first_turn_moves()) {
    RETURN_IF_ERROR(CheckRange("first_turn_moves", turns.first_turn_moves(), 1,
                               rules.first_turn_moves));
    rules.first_turn_moves = turns.first_turn_moves();
  }
  for (const SideRules& side : rules.sides) {
    rules.most_steps =
        std::max(rules.most_steps,
                 side.moves_per_turn * (side.walls.follow_moves() ? 2 : 1));
  }
  return absl::OkStatus();
}

absl::Status CheckFit(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  const bool passes = side.passing != Passing::kNever;
  const std::string_view steps = side.moves_per_turn > 1 ? "turns" : "walls";
  if (MostActions(rules, color) > kMaxActions) {
    return AtField({"pieces"},
                   BadInput("a position could have more than ", kMaxActions,
                            " moves; use weaker pieces or fewer promotions"));
  }
  return Refuse({
      {rules.has_parts && rules.magic, "pieces",
       "gifts, spells, bombs and ownerless or uncapturable pieces do not "
       "combine with walls, passes, gating, flips or other rule parts that "
       "change moves"},
      {rules.has_parts && rules.hides_enemies && !rules.fog, "hidden",
       "the umpire has no calls for walls, passes, gating, flips or other "
       "rule parts that change moves; remove them, or `hidden`"},
      {rules.fog && side.obeys_check, "fog",
       "in fog a check cannot be seen; add `check { enabled: false }`"},
      {rules.has_steps() && (rules.progressive || rules.teams.enabled), steps,
       "`turns.moves` and walls after moves do not fit `progressive` or "
       "`teams`; remove one"},
      {rules.has_steps() && (side.perpetual_check_loses ||
                             !side.cycle_rules.empty() || side.goal.reply),
       steps,
       "perpetual checks and chases and `goal_reply` need turns of one action"},
      {passes && (rules.teams.enabled || rules.progressive), "pass",
       "`pass` does not fit `progressive` or `teams`; remove one"},
      {side.unlimited_drops && (side.captures_to_hand || side.gating),
       "unlimited",
       "with unlimited drops there is no hand; remove `to_hand` and `gating`"},
  });
}

}  // namespace

absl::Status CompileParts(const SideSpecs& sides, Rules& rules) {
  for (const auto& [name, compile] : RuleParts::All()) {
    for (const Color color : kColors) {
      RETURN_IF_ERROR(
          AtField({kColorBlocks[color]}, compile(sides[color], color, rules)));
    }
  }
  rules.has_parts |=
      rules.has_walls || std::ranges::any_of(rules.sides, HasParts);
  RETURN_IF_ERROR(AtField({"turns"}, CountSteps(sides[kWhite].turns(), rules)));
  for (const Color color : kColors)
    RETURN_IF_ERROR(AtField({kColorBlocks[color]}, CheckFit(rules, color)));
  return absl::OkStatus();
}

}  // namespace wildzero
