// `check.king_may_flee`, which is false in makpong.
#include "engine/rules/attacks.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

template <typename Bits>
bool Flees(const Position<Bits>& before, Action move) {
  if (move.type() > Action::kEnPassant ||
      !Has(GuardedKings(before, before.side), move.from()))
    return false;
  const Bits checkers =
      Checkers(before, move.from(), before.side, before.occupied());
  return (checkers & ~Bit<Bits>(move.to())) != 0;
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!spec.check().king_may_flee()) {
    rules.sides[color].move_rules.emplace_back(
        [](const auto& before, const auto& /*after*/, Action move) {
          return !Flees(before, move);
        });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("standing king", Compile);

}  // namespace
}  // namespace wildzero
