// `win.bare_king_loses`, as in shatranj.
#include "engine/rules/position.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// A side that has just been bared may move if one capture would bare the other.
template <typename Bits>
Outcome BareKing(const Position<Bits>& position, Color color) {
  const int enemies_needed = color == position.side ? 3 : 2;
  if (Count(position.Army(color)) != 1 ||
      Count(position.Army(Other(color))) < enemies_needed)
    return {};
  return {WinFor(Other(color)), Ending::kBareKing};
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (spec.win().bare_king_loses()) {
    rules.sides[color].ending_rules.emplace_back(
        [color](const auto& position) { return BareKing(position, color); });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("bare king", Compile);

}  // namespace
}  // namespace wildzero
