// `hidden.fog`: the rules that do not fit it. engine/game/hidden plays it.
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!rules.fog) return absl::OkStatus();
  const SideRules& side = rules.sides[color];
  const proto::Counting& counting = spec.draw().counting();
  return Refuse({
      {spec.hidden().enemy_pieces(), "fog",
       "either fog or an umpire hides the enemy; remove `fog`, or "
       "`enemy_pieces`"},
      {side.drops || side.captures_to_hand || spec.drops().gating(), "fog",
       "drops would show which squares of the fog are empty, and hands what "
       "has entered it; remove `drops` and `to_hand`, or `fog`"},
      {rules.teams.enabled || spec.board().alice(), "fog",
       "fog lies on one board only; remove `teams` and `alice`, or `fog`"},
      {rules.magic, "fog",
       "fog has no rule for who sees gifts, spells, bombs and ownerless or "
       "uncapturable pieces; remove them, or `fog`"},
      {side.captures_explode || side.captures_own ||
           spec.captures().flip() != proto::Captures::NO_FLIP,
       "fog",
       "in fog a side must see each enemy that it is rid of; remove `explode`, "
       "`own_pieces` and `flip`, or `fog`"},
      {!counting.bare_king().empty() || counting.moves() > 0, "fog",
       "the start of a count would give away a promotion; remove `counting`, "
       "or `fog`"},
      {!side.may_give_check, "fog",
       "in fog a check cannot be seen, and so cannot be forbidden; remove "
       "`may_give`"},
  });
}

const RuleParts::Registration kRegistration("fog", Compile);

}  // namespace
}  // namespace wildzero
