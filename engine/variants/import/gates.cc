// What a piece may do on its first move: gating, and the Cambodian leaps.
#include "engine/variants/import/families.h"

namespace wildzero {

void TranslateGates(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  const bool gates = HasGates(values);
  const bool leaps = values.Switch("cambodianMoves") && values.Switch("gating");
  values.RefuseIf(values.Switch("gating") && gates == leaps, "gating",
                  "it needs either seirawanGating or cambodianMoves");
  rules.mutable_drops()->set_gating(gates);
  values.RefuseIf(
      gates &&
          (values.Switch("blastOnCapture") || values.Switch("freeDrops") ||
           values.Switch("extinctionPseudoRoyal") ||
           (values.Switch("capturesToHand") && !values.Switch("pieceDrops"))),
      "seirawanGating",
      "wildzero has it without blasts, free drops and pseudo-royal pieces, and "
      "with capturesToHand only if there are pieceDrops");
  if (!leaps) return;
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    if (form.type == "fers") piece.set_first_moves("fD");
    if (form.type != "king") return;
    piece.set_first_moves("fsN");
    for (const Form& enemy : side.army.forms) {
      if (enemy.type == "rook") piece.add_first_moves_lost_to(enemy.name);
    }
  });
}

}  // namespace wildzero
