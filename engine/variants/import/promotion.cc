// Promotion, as a pawn's choice or to a second form, and demotion.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/variants/import/en_passant.h"
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

constexpr std::string_view kBothWays =
    "only a pawn can promote by it and as a pawn too";

bool MovesAsItCaptures(const SideView& side, const Form& form) {
  const auto is_plain = [](const Stride& stride) {
    return stride.quiet && stride.capture;
  };
  return std::ranges::all_of(form.moves.always.strides, is_plain) &&
         form.moves.initial.strides.empty() &&
         side.Mobility(form) == side.board.All() && form.type != "soldier" &&
         form.type != "janggiCannon";
}

class PromotionTranslator {
 public:
  PromotionTranslator(const SideView& side, const Form& form,
                      proto::Piece& piece)
      : side_(side),
        values_(side.values),
        form_(form),
        piece_(piece),
        promotion_(*piece.mutable_promotion()),
        is_pawn_(form.type == "pawn"),
        zone_(side.Region("promotionRegion")),
        dead_ends_(side.DeadEnds(form)) {}

  void Translate() {
    ListChoices();
    AddSecondForm();
    TranslateLimit();
    if (values_.Switch("sittuyinPromotion")) {
      if (is_pawn_) return PromoteAsMove();
      values_.RefuseIf(
          side_.PromotesAsPawn(form_), "sittuyinPromotion",
          "wildzero has it only where the pawn alone promotes as a pawn");
    }
    const SquareSet forced = TranslateRegions();
    promotion_.set_not_en_passant(
        piece_.pawn() && (forced & ExposedSquares(side_.Enemy())) != 0);
  }

 private:
  void ListChoices() {
    const std::string key = side_.Key("promotionPieceTypes");
    for (const Form& choice : side_.army.forms) {
      if (values_.Lists(key, choice.name) && side_.PromotesAsPawn(form_))
        promotion_.add_to(choice.name);
    }
    if (promotion_.to().empty()) return;
    values_.RefuseIf(!is_pawn_ && !form_.promotes_to.empty(),
                     "promotedPieceType", kBothWays);
    values_.RefuseIf(values_.Switch("pieceDemotion") && zone_ != 0 &&
                         form_.at_start[kWhite] + form_.at_start[kBlack] > 0,
                     "pieceDemotion",
                     "Fairy-Stockfish cannot demote what a pawn has chosen; "
                     "set promotionPieceTypes = -");
    // Ours go to a hand as the first piece that can promote to them.
    const auto first = std::ranges::find_if(
        side_.army.forms,
        [&](const Form& f) { return side_.PromotesAsPawn(f); });
    const std::string pawns = side_.Key("promotionPawnTypes");
    values_.RefuseIf(
        CapturesToHand(values_) && !values_.Switch("dropLoop") &&
            first->name != values_.definition().last_types.at(pawns),
        pawns,
        absl::StrCat("promoted pieces would go to a hand as the ", first->name,
                     "; list that last"));
  }

  void AddSecondForm() {
    const bool on_capture = values_.Switch("piecePromotionOnCapture");
    const bool turns_back = values_.Switch("pieceDemotion");
    if (form_.promotes_to.empty()) return;
    promotion_.add_to(form_.promotes_to);
    promotion_.set_on_leaving(!is_pawn_);
    promotion_.set_on_capture(on_capture);
    promotion_.set_turns_back(turns_back);
    values_.RefuseIf(
        (on_capture || turns_back) && (is_pawn_ || dead_ends_ != 0),
        turns_back ? "pieceDemotion" : "piecePromotionOnCapture",
        "wildzero has it neither for a pawn, nor for a piece that "
        "immobilityIllegal bars from some squares");
  }

  // It counts all forms of a type. It does not hold back a pawn's second form,
  // and a piece that must promote and cannot moves on as it is.
  void TranslateLimit() {
    values_.Text("promotionLimit");
    const auto& limits = values_.definition().promotion_limits;
    const auto limit = limits.find(form_.type);
    if (limit == limits.end() || limit->second == 0) return;
    if (form_.promoted_from != "pawn")
      piece_.set_promotion_limit(limit->second);
    const bool is_second_form =
        !form_.promoted_from.empty() && form_.promoted_from != "pawn";
    values_.RefuseIf(
        side_.army.CountForms(form_.type) > 1 ||
            (is_second_form && values_.Switch("mandatoryPiecePromotion")) ||
            promotion_.turns_back(),
        "promotionLimit",
        absl::StrCat("wildzero cannot limit the ", form_.type,
                     ", which promotedPieceType also makes"));
  }

  void PromoteAsMove() {
    values_.Switch("mandatoryPawnPromotion");
    values_.Switch("mandatoryPiecePromotion");
    values_.RefuseIf(!form_.promotes_to.empty() || dead_ends_ != 0,
                     "sittuyinPromotion",
                     "wildzero has it without immobilityIllegal, and without a "
                     "promotedPieceType for the pawn");
    for (const Form& choice : side_.army.forms) {
      values_.RefuseIf(
          std::ranges::count(promotion_.to(), choice.name) > 0 &&
              !MovesAsItCaptures(side_, choice),
          "sittuyinPromotion",
          absl::StrCat("the ", choice.name,
                       " must move as it captures, and alike everywhere"));
    }
    if (promotion_.to().empty()) return;
    promotion_.set_as_move(true);
    if (zone_ == 0) promotion_.add_region("none");
    side_.Write(zone_, *promotion_.mutable_region());
  }

  bool IsMandatory() {
    const bool as_pawn =
        values_.Switch("mandatoryPawnPromotion") && side_.PromotesAsPawn(form_);
    const bool as_piece = values_.Switch("mandatoryPiecePromotion");
    if (!promotion_.on_leaving()) return as_pawn;
    values_.RefuseIf(as_pawn && !as_piece, "promotedPieceType", kBothWays);
    return as_piece;
  }

  // Returns where it may be unable to arrive as it is.
  SquareSet TranslateRegions() {
    const bool must = IsMandatory();
    const SquareSet forced = (must ? zone_ : 0) | dead_ends_;
    if (promotion_.to().empty() || zone_ == 0) {
      promotion_.Clear();
      side_.Write(forced, *promotion_.mutable_forced_region());
      return forced;
    }
    values_.RefuseIf(
        (forced & ~zone_ & side_.Mobility(form_)) != 0, "immobilityIllegal",
        absl::StrCat("the ", form_.name,
                     " would be stuck outside the promotion region"));
    side_.Write(zone_, *promotion_.mutable_region());
    promotion_.set_optional(!must);
    if (!must) side_.Write(forced, *promotion_.mutable_forced_region());
    return must && promotion_.on_leaving() ? side_.board.All() : forced;
  }

  const SideView& side_;
  Values& values_;
  const Form& form_;
  proto::Piece& piece_;
  proto::Promotion& promotion_;
  const bool is_pawn_;
  const SquareSet zone_;
  const SquareSet dead_ends_;
};

}  // namespace

void TranslatePromotion(const SideView& side, proto::Variant& rules) {
  side.values.Types(side.Key("promotionPawnTypes"));
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    PromotionTranslator(side, form, piece).Translate();
    side.values.RefuseIf(
        side.values.Switch("pieceDemotion") && !form.promoted_from.empty() &&
            (side.DeadEnds(form) != 0 || side.PromotesAsPawn(form)),
        "pieceDemotion",
        "wildzero demotes no pawn, and no piece that "
        "immobilityIllegal bars from some squares");
  });
}

}  // namespace wildzero
