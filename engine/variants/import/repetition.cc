// What comes of a repetition, and of xiangqi's perpetual chase.
#include "engine/variants/import/families.h"

namespace wildzero {
namespace {

// `nFoldValue` is for the side to move, or else for White. Ours is for the side
// that has moved.
proto::Verdict VerdictOnRepeater(Values& values) {
  const proto::Verdict verdict = values.Verdict("nFoldValue");
  const bool absolute = values.Switch("nFoldValueAbsolute");
  if (verdict == proto::DRAWS) return verdict;
  if (absolute)
    return verdict == proto::WINS ? proto::BLACK_LOSES : proto::WHITE_LOSES;
  return verdict == proto::WINS ? proto::LOSES : proto::WINS;
}

int ChaseRank(const std::string& type) {
  if (type == "rook") return 3;
  if (type == "horse" || type == "cannon") return 2;
  return type == "elephant" || type == "fers" ? 1 : 0;
}

void TranslateChases(const SideView& side, proto::Variant& rules) {
  side.values.RefuseIf(!AnyPiece(rules,
                                 [](const proto::Piece& piece) {
                                   return piece.royal() &&
                                          piece.name() == "king";
                                 }),
                       "chasingRule", "it needs a king on each side");
  rules.mutable_win()->set_perpetual_chase_loses(true);
  const int river = side.values.Number("soldierPromotionRank", 1);
  ForEachPiece(side, rules, [&](const Form& form, proto::Piece& piece) {
    proto::Chase& chase = *piece.mutable_chase();
    chase.set_rank(ChaseRank(form.type));
    if (form.type != "soldier") return;
    chase.set_chases_freely(true);
    side.Write(side.Ranks(1, river - 1), *chase.mutable_chased_freely_in());
  });
}

}  // namespace

void TranslateRepetition(const SideView& side, proto::Variant& rules) {
  proto::Draw& draw = *rules.mutable_draw();
  // The first occurrence is no repetition.
  const int occurrences = side.values.Number("nFoldRule");
  draw.set_repetitions(occurrences == 1 ? 2 : occurrences);
  draw.set_repeater(VerdictOnRepeater(side.values));
  if (side.values.Choice<bool>("chasingRule", {{"axf", true}}) &&
      occurrences > 0)
    TranslateChases(side, rules);
}

}  // namespace wildzero
