// `drops_on_both_colors`, for the bishops of placement chess.
#include "engine/rules/position.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// Where `kind` may be dropped, so that each colour can get half of `bishop`.
template <typename Bits>
Bits Allowed(const Position<Bits>& position, Kind kind, Kind bishop) {
  const Color us = position.side;
  const Bits placed = position.Pieces(us, bishop);
  const int all = Count(placed) + position.hands[us][bishop];
  const Bits room =
      placed |
      (position.vacant() &
       static_cast<Bits>(position.rules(us).pieces[bishop].drop_region));
  Bits allowed = ~Bits{0};
  for (const Bits shade : {position.tables->light, ~position.tables->light}) {
    if (kind == bishop && Count(placed & shade) >= (all + 1) / 2)
      allowed &= ~shade;
    if (kind != bishop && Count(room & shade) <= all / 2)
      allowed &= ~(room & shade);
  }
  return allowed;
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  for (const Kind bishop :
       Each(KindsWhere(rules, spec, &proto::Piece::drops_on_both_colors))) {
    rules.sides[color].drop_rules.emplace_back(
        [bishop](const auto& position, Kind kind) {
          return Allowed(position, kind, bishop);
        });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("both colors", Compile);

}  // namespace
}  // namespace wildzero
