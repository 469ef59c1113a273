#include "engine/variants/import/army.h"

#include <algorithm>

#include "absl/strings/str_cat.h"

namespace wildzero {
namespace {

std::vector<Form> ListForms(const Definition& definition) {
  std::vector<Form> forms;
  for (const Definition::Piece& piece : definition.pieces) {
    forms.push_back(
        {piece.type, {piece.letter}, piece.type, {}, "", "", {}, {}});
    const auto promoted = definition.promoted_types.find(piece.type);
    // A king never promotes.
    if (promoted == definition.promoted_types.end() || piece.type == "king")
      continue;
    const std::string name = "promoted " + piece.type;
    forms.back().promotes_to = name;
    forms.push_back({name,
                     {'+', piece.letter},
                     promoted->second,
                     {},
                     "",
                     piece.type,
                     {},
                     {}});
  }
  return forms;
}

void ReadMoves(Values& values, Form& form) {
  const Definition& definition = values.definition();
  const auto piece =
      std::ranges::find(definition.pieces, form.type, &Definition::Piece::type);
  const bool was_royal =
      values.Switch("extinctionPseudoRoyal") &&
      values.Lists("extinctionPieceTypes", form.promoted_from);
  if (!form.promoted_from.empty() &&
      (piece == definition.pieces.end() ||
       (form.type == "king" && !was_royal) || form.type == "pawn" ||
       definition.promoted_types.contains(form.type))) {
    values.Refuse("promotedPieceType",
                  absl::StrCat("the ", form.promoted_from,
                               " must turn into a piece of the game that is no "
                               "king, and that promotes no further"));
    return;
  }
  const absl::StatusOr<PieceMoves> moves = TranslateBetza(piece->moves);
  if (!moves.ok()) {
    values.Refuse(form.type, moves.status().message());
    return;
  }
  form.moves = *moves;
}

}  // namespace

bool HasGates(Values& values) {
  const bool seirawan = values.Switch("seirawanGating");
  return values.Switch("gating") && seirawan;
}

bool CapturesToHand(Values& values) {
  return values.Switch("capturesToHand") && values.Switch("pieceDrops") &&
         !values.Switch("freeDrops");
}

Army ReadArmy(Values& values, const Geometry& board) {
  values.Text("promotedPieceType");
  Army army;
  army.forms = ListForms(values.definition());
  ReadStart(values, board, army);
  // Pieces that can never appear would only make the net larger.
  const auto appears = [&](const Form& form) {
    return form.at_start[kWhite] + form.at_start[kBlack] > 0 ||
           (values.Switch("freeDrops") && values.Switch("pieceDrops")) ||
           values.Lists("promotionPieceTypesWhite", form.name) ||
           values.Lists("promotionPieceTypesBlack", form.name);
  };
  const auto has_kin_that_appears = [&](const Form& form) {
    return std::ranges::any_of(army.forms, [&](const Form& other) {
      return other.letter.back() == form.letter.back() && appears(other);
    });
  };
  // Under dropLoop, a second form goes to a hand as the piece of its type.
  const bool loops = values.Switch("dropLoop") && CapturesToHand(values);
  std::vector<Form> kept;
  for (const Form& form : army.forms) {
    const auto yields_it = [&](const Form& other) {
      return loops && other.type == form.name && has_kin_that_appears(other);
    };
    if (has_kin_that_appears(form) ||
        std::ranges::any_of(army.forms, yields_it)) {
      ReadMoves(values, kept.emplace_back(form));
    }
  }
  army.forms = std::move(kept);
  return army;
}

}  // namespace wildzero
