#include "engine/variants/import/combinations.h"

#include <algorithm>

namespace wildzero {
namespace {

bool HasPseudoRoyals(Values& values, const Army& army) {
  return values.Switch("extinctionPseudoRoyal") &&
         std::ranges::any_of(army.forms, [&](const Form& form) {
           return form.type != "king" &&
                  values.Lists("extinctionPieceTypes", form.type);
         });
}

// These rules concern true kings only, where ours concern all royal pieces.
void RefuseMixedRoyalty(Values& values, const Army& army) {
  if (values.Switch("extinctionPseudoRoyal") &&
      values.Lists("extinctionPieceTypes", "*")) {
    values.Refuse("extinctionPieceTypes", "list the pseudo-royal pieces");
  }
  if (values.Switch("checkCounting") &&
      (!army.HasKing() || !values.Switch("checking"))) {
    values.Refuse("checkCounting", "it needs kings, and checking = true");
  }
  if (!army.HasKing() || !HasPseudoRoyals(values, army)) return;
  const auto refuse_if = [&](const char* key, bool value) {
    if (values.Switch(key) != value) return;
    values.Refuse(key, "wildzero would apply it to pseudo-royal pieces too");
  };
  refuse_if("checking", false);
  refuse_if("dropChecks", false);
  for (const char* key : {"checkCounting", "flyingGeneral",
                          "perpetualCheckIllegal", "shogiPawnDropMateIllegal",
                          "makpongRule", "bikjangRule", "shatarMateRule"}) {
    refuse_if(key, true);
  }
}

void RefuseBlasts(Values& values, const Army& army) {
  if (!values.Switch("blastOnCapture")) return;
  const bool pseudo = HasPseudoRoyals(values, army);
  if (army.HasKing() || values.Switch("flagPieceSafe") ||
      (pseudo && !values.Types("blastImmuneTypes").empty())) {
    values.Refuse("blastOnCapture",
                  "Fairy-Stockfish does not support it with kings, with "
                  "flagPieceSafe, or with both pseudo-royal and immune pieces");
  }
  if (pseudo && (values.Verdict("extinctionValue") != proto::LOSES ||
                 values.Number("extinctionPieceCount") > 0 ||
                 values.Number("extinctionOpponentPieceCount") > 0 ||
                 values.Switch("extinctionClaim") ||
                 values.Types("extinctionPieceTypes").size() > 1)) {
    values.Refuse("extinctionPseudoRoyal",
                  "with blasts, it needs one royal piece, whose loss loses");
  }
}

// Such a board gets a second rank of holes, which these rules would count.
void RefuseOnOneRank(Values& values, const Army& army) {
  if (values.Number("maxRank") != 1) return;
  values.RefuseIf(
      values.Switch("pieceDrops") || values.Switch("gating") ||
          (values.Switch("castling") && !army.castling.empty()) ||
          values.Number("soldierPromotionRank") > 1,
      "maxRank",
      "wildzero has a single rank only without drops, gating, castling and "
      "soldierPromotionRank");
}

}  // namespace

void RefuseCombinations(Values& values, const Army& army) {
  RefuseMixedRoyalty(values, army);
  RefuseBlasts(values, army);
  values.RefuseIf(army.KingCanGiveCheck(), "king",
                  "Fairy-Stockfish misses checks by a king that captures as a "
                  "grasshopper or a lame leaper");
  RefuseOnOneRank(values, army);
}

}  // namespace wildzero
