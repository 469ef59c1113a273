// How pieces move: their Betza notation, long steps and mobility regions.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/variants/import/en_passant.h"
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

// Where a soldier has its sideways steps.
SquareSet BeyondRiver(const SideView& side) {
  return side.Ranks(side.values.Number("soldierPromotionRank", 1),
                    side.board.ranks);
}

bool CrossesRiver(const SideView& side, const Form& form) {
  return side.values.Number("soldierPromotionRank", 1) > 1 &&
         form.type == "soldier";
}

void WriteMoves(const SideView& side, const Form& form, proto::Piece& piece) {
  piece.set_moves(form.moves.always.text);
  if (CrossesRiver(side, form)) {
    piece.set_moves("fW");
    AddZone(side, BeyondRiver(side), "sW", false, piece);
  }
  for (const LongSteps& steps : LongStepsOf(side, form)) {
    const SquareSet safe = SafeOrigins(side, form, steps);
    AddZone(side, safe, steps.moves.text, false, piece);
    AddZone(side, steps.from & ~safe, steps.moves.text, true, piece);
  }
  const SquareSet region = side.Mobility(form);
  if (region == 0) piece.add_region("none");
  if (region != side.board.All()) side.Write(region, *piece.mutable_region());
}

// Whether it would attack a square of `targets` on an empty board, if it had no
// region. Only a promotion or a demotion can take it out of that.
bool AimsAt(const SideView& side, const Form& form, SquareSet targets) {
  const bool arises =
      !form.promoted_from.empty() || side.Lists("promotionPieceTypes", form) ||
      (!form.promotes_to.empty() && side.values.Switch("pieceDemotion"));
  const SquareSet origins = arises ? side.board.All() : side.Mobility(form);
  for (const Displacement& capture :
       side.Reach(form.moves.always.strides, &Stride::capture)) {
    for (const Square from : Each(origins)) {
      const Square to = side.Step(from, capture);
      if (to != kNoSquare && Has(targets, to)) return true;
    }
  }
  return false;
}

// Where it counts or forbids checks, Fairy-Stockfish sees one even if the king
// stands outside the attacker's region, or beside a soldier short of the river.
void RefuseFalseChecks(const SideView& side, const Form& form) {
  const auto king = std::ranges::find(side.army.forms, "king", &Form::type);
  if (king == side.army.forms.end()) return;
  SquareSet reach = side.Mobility(form);
  if (CrossesRiver(side, form)) reach &= BeyondRiver(side);
  if (!AimsAt(side, form, side.Enemy().Mobility(*king) & ~reach)) return;
  const auto refuse_if = [&](const char* key, bool value) {
    side.values.RefuseIf(
        side.values.Switch(key) == value, key,
        absl::StrCat("Fairy-Stockfish sees checks by the ", form.type,
                     " on squares that it cannot move to"));
  };
  refuse_if("checkCounting", true);
  refuse_if("checking", false);
  if (side.values.Switch("pieceDrops")) refuse_if("dropChecks", false);
}

}  // namespace

void AddZone(const SideView& side, SquareSet from, const std::string& moves,
             bool en_passant, proto::Piece& piece) {
  if (from == 0 || moves.empty()) return;
  proto::ZoneMoves& zone = *piece.add_zone_moves();
  side.Write(from, *zone.mutable_from());
  zone.set_moves(moves);
  zone.set_en_passant(en_passant);
}

void TranslateMoves(const SideView& side, proto::Variant& rules) {
  side.values.Switch("doubleStep");  // The regions stand for it by now.
  // The pieces that a definition gives regions to need not all be in the game.
  for (const auto& [key, entry] : side.values.definition().values) {
    if (key.starts_with("mobilityRegion")) side.values.Text(key);
  }
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    WriteMoves(side, form, piece);
    RefuseFalseChecks(side, form);
    piece.set_pawn(TakesEnPassant(side, form));
  });
}

}  // namespace wildzero
