#include "engine/variants/import/combinations.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/game/game.h"
#include "engine/notation/game_fen.h"

namespace wildzero {
namespace {

constexpr int kUsualKingFile = 4;

bool HasExtinction(Values& values) {
  const std::string value =
      absl::AsciiStrToLower(values.Text("extinctionValue"));
  return !value.empty() && value != "none" &&
         !values.Types("extinctionPieceTypes").empty();
}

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
  for (const char* key :
       {"checkCounting", "flyingGeneral", "perpetualCheckIllegal",
        "shogiPawnDropMateIllegal"}) {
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

void RefuseExtinction(Values& values, const Army& army) {
  if (!HasExtinction(values) || (values.Switch("extinctionPseudoRoyal") &&
                                 !values.Switch("blastOnCapture"))) {
    return;
  }
  for (const std::string& type : values.Types("extinctionPieceTypes")) {
    if (type != Definition::kEveryType && army.CountForms(type) == 0) {
      values.Refuse(
          "extinctionPieceTypes",
          absl::StrCat("the game is over at once, as it has no ", type));
    }
  }
  if (!values.Switch("pieceDrops") &&
      (values.Switch("capturesToHand") || army.has_idle_hands)) {
    values.Refuse("pieceDrops",
                  "without drops, wildzero counts no pieces in hand against "
                  "extinction");
  }
  // Only a side's own promotion can end its pieces as it gives check.
  const auto is_promoted_away = [&](const Form& form) {
    return values.Types("extinctionPieceTypes").contains(form.type) &&
           (form.type == "pawn" || !form.promotes_to.empty() ||
            values.Lists("promotionPawnTypesWhite", form.type) ||
            values.Lists("promotionPawnTypesBlack", form.type));
  };
  if (values.Switch("checkCounting") &&
      (values.Verdict("extinctionValue") != proto::LOSES ||
       values.Switch("extinctionClaim") ||
       std::ranges::any_of(army.forms, is_promoted_away))) {
    values.Refuse("checkCounting",
                  "in wildzero, the last check wins ahead of an extinction");
  }
}

// The king and rooks that Fairy-Stockfish lets `color` castle with.
Bits128 CastlingPieces(Values& values, const Army& army, const Variant& variant,
                       Color color) {
  const Geometry& board = variant.rules().board;
  const CastlingRules& castling = variant.rules().sides[color].castling;
  if (!castling.enabled()) return 0;
  const Setup& start = variant.model_start();
  Bits128 king = start.Find(color, Bit<KindSet>(castling.king)) & castling.rank;
  const Bits128 rooks = start.Find(color, castling.rooks) & castling.rank;
  if (king == 0 || rooks == 0) return 0;
  if (values.Switch("chess960")) king = Bit(First(king));
  if (HasSeveral(king)) {
    king &= board.files > kUsualKingFile ? board.File(kUsualKingFile) : 0;
  }
  Bits128 partners = 0;
  for (const char written : army.castling) {
    if (absl::ascii_isupper(written) != (color == kWhite)) continue;
    const char letter = absl::ascii_tolower(written);
    if (letter == 'k' || letter == 'q') {
      partners |= Bit(letter == 'k' ? Last(rooks) : First(rooks));
    } else if (board.Holds(letter - 'a', 0)) {
      partners |= rooks & board.File(letter - 'a');
    }
  }
  return king == 0 || partners == 0 ? 0 : king | partners;
}

}  // namespace

void RefuseCombinations(Values& values, const Army& army) {
  RefuseMixedRoyalty(values, army);
  RefuseBlasts(values, army);
  RefuseExtinction(values, army);
  if (values.Switch("mustDrop") && values.Switch("mustCapture") &&
      values.Switch("pieceDrops")) {
    values.Refuse("mustDrop", "it contradicts mustCapture");
  }
}

void RefuseOddStart(Values& values, const Army& army, const Variant& variant) {
  if (NewGame(variant, variant.FixedStart()).value()->outcome().over()) {
    values.Refuse("startFen", "the game is over before it starts");
  }
  if ((CastlingPieces(values, army, variant, kWhite) |
       CastlingPieces(values, army, variant, kBlack)) !=
      variant.model_start().castling) {
    values.Refuse("startFen",
                  "Fairy-Stockfish gives its castling rights to other pieces");
  }
}

}  // namespace wildzero
