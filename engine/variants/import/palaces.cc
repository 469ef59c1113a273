// Janggi's pieces: its cannon, and moves along the `diagonalLines` of a palace.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/variants/import/families.h"
#include "engine/variants/import/keys.h"

namespace wildzero {
namespace {

// Only the built-in generals count as wazirs, and not a king given as k:W.
bool IsGeneral(const SideView& side, const Form& form) {
  return form.type == "king" &&
         std::ranges::any_of(side.values.definition().pieces,
                             [](const Definition::Piece& piece) {
                               return piece.type == "king" &&
                                      piece.moves == "W" &&
                                      IsBuiltIn(piece.where);
                             });
}

std::string DiagonalMoves(const SideView& side, const Form& form) {
  if (form.type == "wazir" || IsGeneral(side, form)) return "F";
  if (form.type == "soldier") return "fF";
  if (form.type == "rook") return "B";
  return form.type == "janggiCannon" ? "pB" : "";
}

// Fairy-Stockfish sees attacks along the lines whatever the attacker's region.
bool AttacksOutOfRegion(const SideView& side, const Form& form,
                        const std::string& moves, SquareSet lines) {
  const SquareSet region = side.Mobility(form);
  for (const Displacement& move :
       side.Reach(ParseBetza(moves).value(), &Stride::capture)) {
    for (const Square from :
         Each(lines & (region | form.squares[side.color]))) {
      const Square to = side.Step(from, move);
      if (to != kNoSquare && Has(lines & ~region, to)) return true;
    }
  }
  return false;
}

}  // namespace

void TranslatePalaces(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  const SquareSet lines = values.Region("diagonalLines", side.board);
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    if (form.type == "janggiCannon") {
      piece.set_spares_own_kind(true);
      piece.set_never_hops_own_kind(true);
      values.RefuseIf(
          values.Switch("extinctionPseudoRoyal"), "janggiCannon",
          "Fairy-Stockfish misjudges its checks to pseudo-royal pieces");
      values.RefuseIf(side.army.CountForms(form.type) > 1, "promotedPieceType",
                      "a promoted janggiCannon would hop and take the others");
    }
    const std::string moves = DiagonalMoves(side, form);
    if (lines == 0 || moves.empty()) return;
    AddZone(side, lines, moves, false, piece);
    side.Write(lines, *piece.mutable_zone_moves()->rbegin()->mutable_to());
    values.RefuseIf(
        AttacksOutOfRegion(side, form, moves, lines) ||
            (form.type == "soldier" &&
             values.Number("soldierPromotionRank", 1) > 1),
        "diagonalLines",
        absl::StrCat("in Fairy-Stockfish, the ", form.type,
                     " would not give check where it captures along them"));
  });
}

}  // namespace wildzero
