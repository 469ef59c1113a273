// Walls, fixed from the start or placed by the players.
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

using proto::Walls;

constexpr std::string_view kKey = "wallingRule";

// Fairy-Stockfish makes a move and its wall as one, and only for some moves.
void RefuseCombinations(const SideView& side, const proto::Variant& rules) {
  Values& values = side.values;
  const Walls::Placement placement = rules.walls().placement();
  values.RefuseIf(rules.drops().enabled() || values.Switch("gating") ||
                      side.army.HasSecondForms() ||
                      values.Switch("sittuyinPromotion") ||
                      rules.turns().pass() != proto::Turns::NEVER,
                  kKey,
                  "Fairy-Stockfish does not support it with drops, gating, "
                  "passes, promotedPieceType or sittuyinPromotion");
  const bool instead = rules.walls().instead_of_move();
  values.RefuseIf(
      rules.captures().explode() && !instead, kKey,
      "wildzero would allow a wall where the blast has just cleared a square");
  values.RefuseIf(side.army.HasKing() && !instead, kKey,
                  "wildzero would let the wall answer a check to a king");
  values.RefuseIf(values.Switch("extinctionPseudoRoyal") &&
                      (instead || rules.castling().enabled()),
                  kKey,
                  "with pseudo-royal pieces, wildzero has it only without "
                  "castling and wallOrMove");
  values.RefuseIf(placement == Walls::DUCK &&
                      (HasSeveral(side.army.walls) ||
                       AnyPiece(rules, &proto::Piece::turns_to_wall)),
                  kKey, "in Fairy-Stockfish, the duck removes all other walls");
}

void RefuseOddArrows(const SideView& side, const proto::Variant& rules) {
  const auto is_odd = [](const proto::Piece& piece) {
    return !piece.zone_moves().empty() || !piece.region().empty() ||
           !piece.promotion().to().empty() || piece.never_hops_own_kind() ||
           piece.turns_to_wall();
  };
  side.values.RefuseIf(AnyPiece(rules, is_odd) || rules.castling().enabled(),
                       kKey,
                       "wildzero has arrows only for pieces that move alike "
                       "everywhere, and that neither promote nor castle");
}

}  // namespace

void TranslateWalls(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  const auto placement =
      values.Choice<Walls::Placement>(kKey, {{"static", Walls::ANY_SQUARE},
                                             {"duck", Walls::DUCK},
                                             {"arrow", Walls::ARROW},
                                             {"past", Walls::TRAIL},
                                             {"edge", Walls::EDGE}});
  const SquareSet region = side.Region("wallingRegion", side.board.All());
  const bool instead = values.Switch("wallOrMove");
  values.RefuseIf(
      instead && placement != Walls::ANY_SQUARE && placement != Walls::EDGE,
      "wallOrMove", "it needs wallingRule = static or edge");
  if (placement != Walls::DUCK)
    WriteRegion(side.board, side.army.walls, kWhite,
                *rules.mutable_board()->mutable_holes());
  values.RefuseIf(values.Switch("immobilityIllegal") &&
                      (placement != Walls::NONE ||
                       AnyPiece(rules, &proto::Piece::turns_to_wall)),
                  "immobilityIllegal",
                  "wildzero does not apply it to walls that arise in play");
  if (placement == Walls::NONE) return;
  Walls& walls = *rules.mutable_walls();
  walls.set_placement(placement);
  walls.set_instead_of_move(instead);
  if (region == 0) walls.add_region("none");
  if (region != side.board.All()) side.Write(region, *walls.mutable_region());
  RefuseCombinations(side, rules);
  if (placement == Walls::ARROW) RefuseOddArrows(side, rules);
}

}  // namespace wildzero
