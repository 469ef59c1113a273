// `check.promotion_ends_check`: whether a second royal piece, made by
// promotion, frees the first from check at once.
#include "engine/rules/attacks.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
bool ExposesFormerKing(const Position<Bits>& before,
                       const Position<Bits>& after, Action move) {
  if (!move.promotes()) return false;
  const Color us = before.side;
  for (const Square king : Each(GuardedKings(before, us) & after.Royals(us))) {
    if (Checkers(after, king, us, after.occupied()) != 0) return true;
  }
  return false;
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!spec.check().promotion_ends_check()) {
    rules.sides[color].move_rules.emplace_back(
        [](const auto& before, const auto& after, Action move) {
          return !ExposesFormerKing(before, after, move);
        });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("promotion in check", Compile);

}  // namespace
}  // namespace wildzero
