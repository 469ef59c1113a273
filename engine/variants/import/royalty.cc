// Kings and pseudo-royal pieces, and the rules about checking them.
#include <algorithm>
#include <map>

#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

bool IsRoyalType(const SideView& side, const std::string& type) {
  return type == "king" || (side.values.Switch("extinctionPseudoRoyal") &&
                            side.values.Lists("extinctionPieceTypes", type));
}

// A second form that arises only where it wins at once needs no guarding.
bool WinsOnPromotion(const SideView& side, const Form& form) {
  Values& values = side.values;
  if (form.promoted_from.empty() || IsRoyalType(side, form.promoted_from))
    return false;
  const SquareSet zone = side.Region("promotionRegion");
  const Form& first =
      *std::ranges::find(side.army.forms, form.promoted_from, &Form::name);
  return form.at_start[side.color] == 0 && side.Lists("flagPiece", form) &&
         (zone & ~side.Region("flagRegion")) == 0 &&
         (zone & first.squares[side.color]) == 0 &&
         values.Number("flagPieceCount") <= 1 &&
         values.Switch("mandatoryPiecePromotion") &&
         !values.Switch("piecePromotionOnCapture") &&
         !values.Switch("flagMove") && !values.Switch("flagPieceSafe") &&
         !values.Switch("pieceDrops") && !values.Switch("blastOnCapture");
}

// Whether a pawn may choose it, or the form that it comes from.
bool CanMultiply(const SideView& side, const Form& form) {
  const std::string key = side.Key("promotionPieceTypes");
  return side.values.Lists(key, form.name) ||
         side.values.Lists(key, form.promoted_from);
}

// At most how many pieces of this form the side can ever have.
int MostPieces(const SideView& side, const Form& form) {
  int count = 0;
  for (const Form& other : side.army.forms) {
    if (CanMultiply(side, form)) {
      count += other.at_start[kWhite] + other.at_start[kBlack];
    } else if (other.name == form.name || other.promotes_to == form.name ||
               (other.promoted_from == form.name &&
                side.values.Switch("pieceDemotion"))) {
      count += other.at_start[side.color];
    }
  }
  return count;
}

// What a side's royal pieces are like, taken together.
struct Court {
  struct Type {
    int forms = 0;
    int most_pieces = 0;
  };
  std::map<std::string, Type> types;
  int at_start = 0;
  bool in_hand = false;
  bool chosen_by_pawns = false;
  bool crowned_as_second_form = false;  // Of a piece that is not royal.
  bool promotes = false;
  bool abdicates = false;  // By promoting to a piece that is not royal.
};

void Admit(const SideView& side, const Form& form, const proto::Piece& piece,
           Court& court) {
  Court::Type& type = court.types[form.type];
  ++type.forms;
  type.most_pieces += MostPieces(side, form);
  const int at_start = form.at_start[side.color];
  court.at_start += at_start;
  court.in_hand |=
      at_start > Count(form.squares[side.color]) || CapturesToHand(side.values);
  court.chosen_by_pawns |= CanMultiply(side, form);
  court.crowned_as_second_form |=
      !form.promoted_from.empty() && !IsRoyalType(side, form.promoted_from);
  for (const std::string& name : piece.promotion().to()) {
    court.promotes = true;
    court.abdicates |= !IsRoyalType(side, side.army.TypeOf(name));
  }
}

// A pseudo-royal type is guarded while it has at most `spare` + 1 pieces.
bool IsAlwaysGuarded(const Court& court, int spare) {
  const auto is_few = [&](const auto& entry) {
    return entry.second.most_pieces <= (entry.first == "king" ? 1 : spare + 1);
  };
  return std::ranges::all_of(court.types, is_few) && !court.abdicates &&
         !court.crowned_as_second_form;
}

// Returns false unless we have the way in which the last pieces are guarded.
bool GuardTheLast(const SideView& side, const Court& court,
                  proto::Check& check) {
  const bool duple = side.values.Switch("dupleCheck");
  const auto king = court.types.find("king");
  if (court.at_start == 0 || court.in_hand || court.promotes ||
      side.values.Switch("blastOnCapture") ||
      (king != court.types.end() && king->second.most_pieces > 1) ||
      (court.crowned_as_second_form && (court.chosen_by_pawns || duple))) {
    return false;
  }
  check.set_promotion_ends_check(!court.crowned_as_second_form);
  if (court.types.size() == 1) {
    check.set_guarded(duple ? proto::Check::ALL_AT_ONCE : proto::Check::LAST);
    return true;
  }
  check.set_guarded(proto::Check::LAST_OF_EACH_KIND);
  return !duple && !court.crowned_as_second_form &&
         std::ranges::all_of(court.types, [](const auto& entry) {
           return entry.second.forms == 1;
         });
}

// These rules concern true kings only.
void TranslateKingRules(const SideView& side, proto::Variant& rules) {
  const auto is = [&](const char* key, bool value) {
    return side.values.Switch(key) == value && side.army.HasKing();
  };
  proto::Check& check = *rules.mutable_check();
  check.set_may_give(!is("checking", false));
  check.set_kings_may_face(!is("flyingGeneral", true));
  check.set_king_may_flee(!is("makpongRule", true));
  rules.mutable_drops()->set_may_check(!is("dropChecks", false));
  rules.mutable_draw()->set_facing_kings(is("bikjangRule", true));
  rules.mutable_win()->set_perpetual_check_loses(
      is("perpetualCheckIllegal", true));
  if (is("checkCounting", true))
    rules.mutable_win()->set_checks(side.army.checks[side.color]);
}

}  // namespace

void TranslateRoyalty(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  const bool pseudo = values.Switch("extinctionPseudoRoyal");
  const int spare = values.Number("extinctionPieceCount");
  values.Switch("dupleCheck");  // It adds nothing while all are guarded.
  Court court;
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    piece.set_royal(IsRoyalType(side, form.type) &&
                    MostPieces(side, form) > 0 && !WinsOnPromotion(side, form));
    if (piece.royal()) Admit(side, form, piece, court);
  });
  proto::Check& check = *rules.mutable_check();
  if (IsAlwaysGuarded(court, spare)) {
    if (court.at_start > 1 || court.chosen_by_pawns)
      check.set_guarded(proto::Check::ALL);
  } else if (spare > 0 || !GuardTheLast(side, court, check)) {
    values.Refuse(pseudo ? "extinctionPseudoRoyal" : "king",
                  "check can guard all of a side's royal pieces, or the last "
                  "of each kind, but not these");
  }
  values.RefuseIf(
      pseudo && values.Switch("blastOnCapture") && court.at_start == 0,
      "startFen", "the game is over before it starts");
  TranslateKingRules(side, rules);
}

}  // namespace wildzero
