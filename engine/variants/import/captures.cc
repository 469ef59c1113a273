// What a capture does: to hands and partners, and by blasts and petrifying.
#include <algorithm>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

// Bughouse. Fairy-Stockfish plays one of the boards, and calls a mate at once.
void TranslateTeams(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  if (!values.Switch("twoBoards")) return;
  values.RefuseIf(!values.Switch("pieceDrops") ||
                      values.Switch("capturesToHand") || !side.army.HasKing(),
                  "twoBoards",
                  "wildzero has it with kings and pieceDrops, and without "
                  "capturesToHand");
  rules.mutable_teams()->set_enabled(true);
  rules.mutable_teams()->set_waiting(false);
  rules.mutable_captures()->set_to_hand(true);
}

void TranslateHands(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  proto::Captures& captures = *rules.mutable_captures();
  const bool loops = values.Switch("dropLoop");
  captures.set_to_hand(CapturesToHand(values));
  captures.set_keep_promotion(loops && !values.Switch("twoBoards"));
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    if (form.promoted_from.empty()) return;
    piece.set_captured_as(loops && captures.to_hand() ? form.type
                                                      : form.promoted_from);
  });
  values.RefuseIf(loops && captures.to_hand() && side.army.HasSecondForms() &&
                      values.Switch("pieceDemotion"),
                  "dropLoop",
                  "in wildzero, a piece that can be demoted goes to a hand in "
                  "its first form");
}

void TranslateBlasts(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  proto::Captures& captures = *rules.mutable_captures();
  captures.set_explode(values.Switch("blastOnCapture"));
  captures.set_exploded_to_hand(captures.explode() && captures.to_hand());
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    piece.set_blast_proof(values.Lists("blastImmuneTypes", form.type));
    const bool is_fairy = form.type != "pawn";
    piece.set_explodes(captures.explode() && piece.pawn() && is_fairy);
    values.RefuseIf(captures.exploded_to_hand() && !captures.keep_promotion() &&
                        is_fairy && side.PromotesAsPawn(form),
                    "capturesToHand",
                    "Fairy-Stockfish sends every exploded piece that a fairy "
                    "pawn has chosen to a hand as a plain pawn");
  });
  values.RefuseIf(values.Switch("petrifyBlastPieces") && captures.explode(),
                  "petrifyBlastPieces",
                  "wildzero turns only the captor into a wall");
}

void TranslatePetrifying(const SideView& side, const Form& form,
                         const proto::Variant& rules, proto::Piece& piece) {
  constexpr std::string_view kKey = "petrifyOnCaptureTypes";
  Values& values = side.values;
  piece.set_turns_to_wall(values.Lists(kKey, form.type));
  const bool explodes = rules.captures().explode();
  for (const std::string& name : piece.promotion().to()) {
    const bool promoted_turns = values.Lists(kKey, side.army.TypeOf(name));
    values.RefuseIf(promoted_turns != piece.turns_to_wall() &&
                        (explodes || piece.turns_to_wall()),
                    kKey, "list a piece together with all that it promotes to");
  }
  if (!piece.turns_to_wall()) return;
  values.RefuseIf(
      rules.captures().to_hand() || (explodes && piece.blast_proof()), kKey,
      "wildzero has it neither with capturesToHand nor for "
      "blastImmuneTypes");
  const proto::Check::Guarded guarded = rules.check().guarded();
  values.RefuseIf(form.type == "king" ||
                      (piece.royal() && guarded != proto::Check::ONLY_ONE &&
                       guarded != proto::Check::ALL),
                  kKey, "in wildzero, no royal piece may turn into a wall");
}

void TranslateImmunity(const SideView& side, const Form& form,
                       proto::Piece& piece) {
  constexpr std::string_view kKey = "mutuallyImmuneTypes";
  if (!side.values.Lists(kKey, form.type)) return;
  piece.set_spares_own_kind(true);
  side.values.RefuseIf(piece.royal(), kKey,
                       "Fairy-Stockfish does not support it for royal pieces");
  side.values.RefuseIf(side.army.CountForms(form.type) > 1, kKey,
                       "wildzero would not spare the pieces promoted to it");
}

}  // namespace

void TranslateCaptures(const SideView& side, proto::Variant& rules) {
  rules.mutable_captures()->set_compulsory(side.values.Switch("mustCapture"));
  TranslateHands(side, rules);
  TranslateTeams(side, rules);
  TranslateBlasts(side, rules);
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    TranslatePetrifying(side, form, rules, piece);
    TranslateImmunity(side, form, piece);
  });
}

}  // namespace wildzero
