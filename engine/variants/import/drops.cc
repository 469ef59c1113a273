// Which pieces may be dropped, and where.
#include <algorithm>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

using proto::Drops;

SquareSet DropRegion(const SideView& side, const Form& form) {
  Values& values = side.values;
  const bool is_pawn = form.type == "pawn";
  SquareSet region =
      side.Region("dropRegion", side.board.All()) & ~side.DeadEnds(form);
  if (!values.Switch("firstRankPawnDrops") && is_pawn)
    region &= ~side.Ranks(1, 1);
  if (!values.Switch("promotionZonePawnDrops") && is_pawn)
    region &= ~side.Region("promotionRegion");
  if (values.Switch("sittuyinRookDrop") && form.type == "rook")
    region &= side.Ranks(1, 1);
  return region;
}

// The last check wins before it matters how the mate was given.
bool MayNotMateByDrop(const SideView& side, const Form& form,
                      const proto::Variant& rules) {
  const bool barred = side.values.Switch("shogiPawnDropMateIllegal") &&
                      form.type == "shogiPawn" && side.army.HasKing() &&
                      side.values.Switch("pieceDrops");
  side.values.RefuseIf(
      barred && rules.win().checks() > 1, "shogiPawnDropMateIllegal",
      "wildzero would bar it as the last of several checks too");
  return barred && rules.win().checks() == 0;
}

void TranslatePiece(const SideView& side, const Form& form,
                    const proto::Variant& rules, proto::Piece& piece) {
  Values& values = side.values;
  const SquareSet region = DropRegion(side, form);
  const int per_file = values.Number("dropNoDoubledCount");
  const bool limited = values.Lists("dropNoDoubled", form.type);
  const bool both_colors =
      values.Switch("dropOppositeColoredBishop") && form.type == "bishop";
  piece.set_no_drop_mate(MayNotMateByDrop(side, form, rules));
  if (!values.Switch("pieceDrops") && !HasGates(values)) return;
  piece.set_drops_on_both_colors(both_colors && values.Switch("pieceDrops"));
  if (limited && per_file <= side.board.ranks)
    piece.set_drop_file_limit(per_file);
  values.RefuseIf(
      (limited || both_colors) && side.army.CountForms(form.type) > 1,
      limited ? "dropNoDoubled" : "dropOppositeColoredBishop",
      "wildzero would not count the pieces promoted to it");
  // Without hands, second forms would be dropped like any other.
  if (region == 0 || (limited && per_file == 0) ||
      (rules.drops().unlimited() && !form.promoted_from.empty())) {
    piece.add_drop_region("none");
  } else if (region != side.board.All()) {
    side.Write(region, *piece.mutable_drop_region());
  }
}

void TranslatePlacement(const SideView& side, Drops& drops) {
  Values& values = side.values;
  const auto placement = values.Choice<Drops::Placement>(
      "enclosingDrop", {{"reversi", Drops::ENCLOSING},
                        {"ataxx", Drops::BESIDE_OWN},
                        {"quadwrangle", Drops::BESIDE_OWN},
                        {"snort", Drops::AWAY_FROM_ENEMIES},
                        {"top", Drops::FALLING},
                        {"anyside", Drops::SLIDING}});
  const SquareSet first = values.Region("enclosingDropStart", side.board);
  if (placement == Drops::ANYWHERE) return;
  values.RefuseIf(HasGates(values), "enclosingDrop",
                  "wildzero does not apply it to gating");
  if (!drops.enabled()) return;
  drops.set_placement(placement);
  side.Write(first, *drops.mutable_first_region());
  values.RefuseIf(values.Overhangs("enclosingDropStart", side.board),
                  "enclosingDropStart", "list only squares of the board");
  values.RefuseIf(placement == Drops::ENCLOSING &&
                      (side.army.walls != 0 ||
                       !values.Types("petrifyOnCaptureTypes").empty()),
                  "enclosingDrop",
                  "Fairy-Stockfish lets a drop enclose across a wall, and then "
                  "flips nothing");
  values.RefuseIf(placement == Drops::SLIDING, "enclosingDrop",
                  "Fairy-Stockfish lets a piece from the top or the right pass "
                  "through others; for one that stops at the first, import "
                  "without the key, and add `drops { placement: SLIDING }`");
}

void TranslateCompulsion(const SideView& side, Drops& drops) {
  Values& values = side.values;
  const bool any_type =
      values.Lists("mustDropType", "*") || values.Types("mustDropType").empty();
  drops.set_compulsory(values.Switch("mustDrop") && drops.enabled() &&
                       !drops.unlimited());
  if (!drops.compulsory()) return;
  values.RefuseIf(!any_type, "mustDropType",
                  "in wildzero, a side must drop any piece in hand, or none");
  values.RefuseIf(values.Switch("mustCapture"), "mustDrop",
                  "it contradicts mustCapture");
}

}  // namespace

void TranslateDrops(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  Drops& drops = *rules.mutable_drops();
  drops.set_enabled(values.Switch("pieceDrops"));
  drops.set_unlimited(values.Switch("freeDrops") && drops.enabled());
  values.RefuseIf(drops.unlimited() && AnyPiece(rules, &proto::Piece::royal),
                  "pieceDrops", "free drops would add royal pieces");
  drops.set_either_form(values.Switch("dropPromoted") && drops.enabled() &&
                        side.army.HasSecondForms());
  values.RefuseIf(drops.either_form() && !values.Switch("pieceDemotion"),
                  "dropPromoted", "wildzero has it only with pieceDemotion");
  TranslateCompulsion(side, drops);
  TranslatePlacement(side, drops);
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    TranslatePiece(side, form, rules, piece);
  });
}

}  // namespace wildzero
