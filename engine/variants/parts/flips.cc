// `captures.flip`: enemies that change sides, as in reversi and Ataxx.
#include "engine/rules/make_move.h"
#include "engine/variants/parts/enclosure.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

using Flip = proto::Captures::Flip;

template <typename Bits>
Bits Flipped(const Position<Bits>& after, Action move, Flip flip) {
  if (flip == proto::Captures::ENCLOSED) return Enclosed(after, move.to());
  const Bits around = after.tables->neighbours[move.to()];
  const bool supported = flip == proto::Captures::ADJACENT ||
                         move.type() != Action::kDrop ||
                         (around & after.by_color[after.side]) != 0;
  return supported ? around & after.by_color[Other(after.side)] : 0;
}

template <typename Bits>
void TurnOver(Position<Bits>& after, Action move, Flip flip) {
  const Color us = after.side;
  if (move.type() > Action::kDrop || !Has(after.by_color[us], move.to()))
    return;
  const Bits flipped = Flipped(after, move, flip) & ~after.Royals(Other(us));
  for (const Square square : Each(flipped)) {
    const Kind kind = after.kind_on[square];
    after.Remove(Other(us), kind, square);
    after.Put(us, kind, square);
  }
  after.castling &= ~flipped;
  internal::TidyCastling(after);
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  SideRules& side = rules.sides[color];
  if (!side.flips) return absl::OkStatus();
  const SideRules& enemy = rules.sides[Other(color)];
  RETURN_IF_ERROR(Refuse(
      {{(enemy.kinds & ~enemy.royals & ~(side.kinds & ~side.royals)) != 0,
        "flip",
        "a flipped piece changes sides, so both sides need the same pieces"}}));
  side.effects_bear_on_check = true;
  side.effects.emplace_back([flip = spec.captures().flip()](
                                const auto& /*before*/, auto& after,
                                Action move) { TurnOver(after, move, flip); });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("flips", Compile);

}  // namespace
}  // namespace wildzero
