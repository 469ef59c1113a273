#include "engine/arena/outside_engine.h"

#include <algorithm>

#include "engine/variants/catalog.h"

namespace wildzero {
namespace {

constexpr absl::Duration kMovePatience = absl::Seconds(1);
constexpr absl::Duration kNodesPatience = absl::Seconds(10);
constexpr absl::Duration kPatiencePerNode = absl::Milliseconds(1);

bool HasRulesOf(std::string_view name, const Variant& variant) {
  const absl::StatusOr<VariantPtr> other = LoadShippedVariant(name);
  return other.ok() && (*other)->fingerprint() == variant.fingerprint();
}

}  // namespace

absl::Duration PatienceFor(const Allowance& allowance, Color side) {
  if (allowance.move_time) return *allowance.move_time + kMovePatience;
  if (allowance.clocks) return (*allowance.clocks)[side].left + kMovePatience;
  return kNodesPatience + allowance.nodes.value_or(1) * kPatiencePerNode;
}

absl::StatusOr<std::string> OptionAmong(const std::vector<std::string>& names,
                                        std::string_view typed) {
  const auto known = std::ranges::find(names, FoldName(typed), FoldName);
  if (known != names.end()) return *known;
  return BadInput("it has no option ", Quote(typed), SuggestName(typed, names));
}

absl::StatusOr<std::string> NameAmong(const std::vector<std::string>& names,
                                      const Variant& variant,
                                      std::string_view option) {
  if (names.empty() && HasRulesOf(kDefaultVariant, variant)) return "";
  auto name = std::ranges::find_if(
      names, [&](const auto& n) { return AnswersTo(variant.spec(), n); });
  if (name == names.end()) {
    name = std::ranges::find_if(
        names, [&](const auto& n) { return HasRulesOf(n, variant); });
  }
  if (name != names.end()) return *name;
  return BadInput("it does not list ", variant.name(),
                  "; give its own name for it as the option ", option, "=NAME");
}

}  // namespace wildzero
