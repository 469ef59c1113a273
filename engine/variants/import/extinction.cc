// Endings for a side that runs out of pieces.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

void RefuseCombinations(const SideView& side,
                        const std::set<std::string>& types) {
  Values& values = side.values;
  for (const std::string& type : types) {
    values.RefuseIf(
        type != Definition::kEveryType && side.army.CountForms(type) == 0,
        "extinctionPieceTypes",
        absl::StrCat("the game is over at once, as it has no ", type));
  }
  values.RefuseIf(
      !values.Switch("pieceDrops") &&
          (values.Switch("capturesToHand") || side.army.has_idle_hands),
      "pieceDrops",
      "without drops, wildzero counts no pieces in hand against "
      "extinction");
  // Only a side's own promotion can end its pieces as it gives check.
  const auto is_promoted_away = [&](const Form& form) {
    return types.contains(form.type) &&
           (side.PromotesAsPawn(form) || !form.promotes_to.empty());
  };
  values.RefuseIf(values.Switch("checkCounting") &&
                      (values.Verdict("extinctionValue") != proto::LOSES ||
                       values.Switch("extinctionClaim") ||
                       std::ranges::any_of(side.army.forms, is_promoted_away)),
                  "checkCounting",
                  "in wildzero, the last check wins ahead of an extinction");
}

// The only use of `extinctionClaim` that we have is shatranj's.
bool IsBareKingRule(const proto::Extinction& rule,
                    const proto::Variant& rules) {
  const auto is_king = [](const proto::Piece& piece) {
    return piece.royal() && piece.name() == "king";
  };
  return rule.at_most() == 1 && rule.enemy_at_least() == 2 &&
         rule.verdict() == proto::LOSES && !rules.drops().enabled() &&
         !rules.drops().gating() && !rules.captures().explode() &&
         rules.win().king_reaches().empty() && AnyPiece(rules, is_king);
}

}  // namespace

// Each listed type ends the game by itself, and "*" counts all pieces together.
void TranslateExtinction(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  const std::set<std::string> types = values.Types("extinctionPieceTypes");
  proto::Extinction rule;
  rule.set_at_most(values.Number("extinctionPieceCount"));
  rule.set_enemy_at_least(values.Number("extinctionOpponentPieceCount"));
  rule.set_verdict(values.Verdict("extinctionValue"));
  const bool claim = values.Switch("extinctionClaim");
  const bool pseudo = values.Switch("extinctionPseudoRoyal");
  if (values.Word("extinctionValue").empty() || types.empty()) return;
  if (!pseudo || rules.captures().explode()) RefuseCombinations(side, types);
  if (pseudo) return;
  if (claim) {
    rules.mutable_win()->set_bare_king_loses(true);
    values.RefuseIf(
        types.size() > 1 || !values.Lists("extinctionPieceTypes", "*") ||
            !IsBareKingRule(rule, rules),
        "extinctionClaim", "wildzero has it only as shatranj's bare-king rule");
    return;
  }
  for (const std::string& type : types) {
    proto::Extinction& added = *rules.mutable_win()->add_extinction() = rule;
    for (const Form& form : side.army.forms) {
      if (form.type == type) added.add_pieces(form.name);
    }
  }
}

}  // namespace wildzero
