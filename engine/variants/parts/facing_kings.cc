// `check.kings_may_face`, which is false in xiangqi.
#include "engine/rules/position.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
bool KingsFace(const Position<Bits>& position) {
  Bits seen = 0;
  for (const Square king : Each(position.Royals(kWhite))) {
    seen |= position.tables->lines.Straight(king, position.occupied());
  }
  return (seen & position.Royals(kBlack)) != 0;
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!spec.check().kings_may_face()) {
    rules.sides[color].move_rules.emplace_back(
        [](const auto& after, Action /*move*/) { return !KingsFace(after); });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("facing kings", Compile);

}  // namespace
}  // namespace wildzero
