// `draw.full_board`, as in reversi.
#include "engine/rules/endings.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (spec.draw().full_board()) {
    rules.sides[color].ending_rules.emplace_back([](const auto& position) {
      return position.vacant() == 0 ? Tie(position, Ending::kFullBoard)
                                    : Outcome();
    });
  }
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("full board", Compile);

}  // namespace
}  // namespace wildzero
