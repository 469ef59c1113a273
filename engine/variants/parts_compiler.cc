#include "engine/variants/parts_compiler.h"

#include <algorithm>

#include "engine/messages/error_location.h"
#include "engine/rules/paths.h"
#include "engine/rules/setup.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

int MostMovesFrom(const Rules& rules, const PieceRules& piece, Square from) {
  Bits128 reach = 0;
  for (const MovePath& path : TracePaths(rules.board, piece, from))
    reach |= path.Squares();
  const Bits128 promoting =
      piece.promotes_on_leaving ? reach : reach & piece.promotion_region;
  return Count(reach) + Count(promoting) * Count(Bits64{piece.promotes_to}) +
         static_cast<int>(piece.double_moves.size());
}

// An upper bound on the moves that a side can have at once.
int MostActions(const Rules& rules, Color color) {
  const SideRules& side = rules.sides[color];
  const Geometry& board = rules.board;
  const int kinds = Count(Bits64{side.kinds});
  const Bits128 gates =
      side.gating ? board.Rank(color == kWhite ? 0 : board.ranks - 1) : 0;
  int total = 2 * board.files;  // Castling.
  for (const Kind kind : Each(side.drops ? side.kinds : 0))
    total +=
        board.squares() * (side.pieces[kind].also_drops_as == kNoKind ? 1 : 2);
  for (Square from = 0; from < board.squares(); ++from) {
    int most = 0;
    for (const Kind kind : Each(side.kinds))
      most = std::max(most, MostMovesFrom(rules, side.pieces[kind], from));
    total += Has(gates, from) ? (most + 4) * (kinds + 1) : most;
  }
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
