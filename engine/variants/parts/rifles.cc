// `rifle`: capturing without moving.
#include "absl/container/inlined_vector.h"
#include "engine/rules/make_move.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// Takes the captor back to its square, as it was.
template <typename Bits>
void Recoil(const Position<Bits>& before, Position<Bits>& after, Action shot) {
  const Bits origin = Bit<Bits>(shot.from());
  const Bits target = Bit<Bits>(shot.to());
  after.Remove(after.side, shot.arriving(), shot.to());
  after.Put(after.side, shot.piece(), shot.from());
  after.promoted = (after.promoted & ~target) | (before.promoted & origin);
  after.castling = before.castling & ~target;
  internal::TidyCastling(after);
}

// A piece that stays put does not promote.
void DropPromotions(const SideRules& side, ActionList& moves) {
  absl::InlinedVector<Action, 8> shots;
  moves.RemoveIf([&](Action move) {
    if (!move.promotes() || !Shoots(side, move)) return false;
    shots.emplace_back(move.type(), move.piece(), move.from(), move.to());
    return true;
  });
  for (const Action shot : shots) {
    if (!moves.contains(shot)) moves.push_back(shot);
  }
}

absl::Status Compile(const proto::Variant& /*spec*/, Color color,
                     Rules& rules) {
  SideRules& side = rules.sides[color];
  if (side.rifles == 0) return absl::OkStatus();
  RETURN_IF_ERROR(Refuse(
      {{side.captures_explode, "rifle",
        "an explosion removes the captor; remove `explode`, or `rifle`"}}));
  side.effects_bear_on_check = true;
  // Other effects find the piece where it ends up.
  side.effects.emplace(side.effects.begin(),
                       [](const auto& before, auto& after, Action move) {
                         if (Shoots(before.rules(before.side), move))
                           Recoil(before, after, move);
                       });
  side.list_rules.emplace_back([](const auto& position, ActionList& moves) {
    DropPromotions(position.rules(position.side), moves);
  });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("rifles", Compile);

}  // namespace
}  // namespace wildzero
