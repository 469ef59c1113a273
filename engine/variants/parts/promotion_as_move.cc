// `promotion.as_move`, as in sittuyin.
#include <algorithm>

#include "engine/messages/error_location.h"
#include "engine/rules/endings.h"
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
bool IsHarmless(const Position<Bits>& position, Action promotion) {
  const Color us = position.side;
  Position<Bits> after = position;
  MovePieces(after, promotion);
  const auto& piece = position.tables->piece(us, promotion.arriving());
  const Bits attacked =
      ReachOf(*position.tables, piece, promotion.to(), after.occupied())
          .capture;
  return (attacked & after.by_color[Other(us)]) == 0 &&
         !InCheck(after, Other(us));
}

template <typename Bits>
void ListPromotions(const Position<Bits>& position, Kind pawn, Bits region,
                    ActionList& moves) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  Bits pawns = position.Pieces(us, pawn);
  if (HasSeveral(pawns)) pawns &= region;
  for (const Kind kind : Each(rules.pieces[pawn].promotes_to)) {
    const int limit = rules.pieces[kind].promotion_limit;
    if (limit > 0 && Count(position.Pieces(us, kind)) >= limit) continue;
    for (const Square from : Each(pawns)) {
      const Bits steps =
          ReachOf(*position.tables, position.tables->piece(us, kind), from,
                  position.occupied())
              .quiet;
      for (const Square to :
           Each((steps & position.vacant()) | Bit<Bits>(from))) {
        const Action move =
            Action(Action::kQuiet, pawn, from, to).PromotingTo(kind);
        if (IsHarmless(position, move) && LeavesLegalPosition(position, move))
          moves.push_back(move);
      }
    }
  }
}

// A king and a pawn need not promote to escape stalemate.
template <typename Bits>
Outcome Stalemate(const Position<Bits>& position) {
  const Color us = position.side;
  if (Count(position.by_color[us]) != 2 || InCheck(position, us)) return {};
  ActionList moves;
  GenerateMoves(position, moves);
  if (!std::ranges::all_of(moves, &Action::promotes)) return {};
  return {Judge(position, position.rules(us).stalemated, us),
          Ending::kStalemate};
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  SideRules& side = rules.sides[color];
  for (const proto::Piece& piece : spec.pieces()) {
    if (piece.remove() || !piece.promotion().as_move()) continue;
    ASSIGN_OR_RETURN(const Kind pawn, FindKind(rules, piece.name()));
    ASSIGN_OR_RETURN(
        const SquareSet region,
        AtField({"pieces", piece.name()},
                FindRegion(rules.board, piece.promotion().region(), color)));
    RETURN_IF_ERROR(
        Refuse({{rules.alice || piece.promotion().turns_back(), "as_move",
                 "`as_move` does not combine with `alice` or `turns_back`"}}));
    NoteRegion(region, rules);
    side.list_rules.emplace_back(
        [=]<typename Bits>(const Position<Bits>& position, ActionList& moves) {
          ListPromotions(position, pawn, static_cast<Bits>(region), moves);
        });
    side.draw_rules.emplace_back(
        [](const auto& position) { return Stalemate(position); });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("promotion as move", Compile);

}  // namespace
}  // namespace wildzero
