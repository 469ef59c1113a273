#include "engine/variants/variant_compiler.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/messages/error_location.h"
#include "engine/notation/fen.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/rules_compiler.h"
#include "engine/variants/start.h"

namespace wildzero {
namespace {

constexpr size_t kLongestName = 64;

// Names become directories, and words of engine protocols.
absl::Status CheckNames(const proto::Variant& spec) {
  for (const std::string& name :
       {spec.name(), spec.has_uci_name() ? spec.uci_name() : spec.name()}) {
    const auto allowed = [](char c) {
      return absl::ascii_isalnum(c) || c == '-' || c == '_' || c == ' ' ||
             !absl::ascii_isascii(c);
    };
    if (name.empty() || name.size() > kLongestName ||
        !std::ranges::all_of(name, allowed)) {
      return AtField(
          {name == spec.name() ? "name" : "uci_name"},
          BadInput(Quote(name), " cannot be a variant's name; use up to ",
                   kLongestName, " letters, digits, spaces, - and _"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Variant::Definition> Define(const proto::Variant& spec) {
  Variant::Definition definition{.spec = std::make_shared<proto::Variant>(spec),
                                 .name = spec.name(),
                                 .pgn_name = spec.pgn_name(),
                                 .fingerprint = Fingerprint(spec),
                                 .start_fen = spec.start().fen(),
                                 .model_start = {}};
  auto& rules = definition.rules;
  for (Shape shape = 0; shape < kShapes; ++shape) {
    if (shape != 0 && (shape & ~rules[0]->structures) != 0) continue;
    ASSIGN_OR_RETURN(Rules shaped, CompileRules(spec, shape));
    rules[shape] = std::make_unique<const Rules>(std::move(shaped));
  }
  // CheckStart() reports a start that cannot be read.
  const std::string_view fen = definition.start_fen;
  definition.model_start =
      ParseFen(*rules[0], fen.substr(0, fen.find('|'))).value_or(Setup());
  return definition;
}

}  // namespace

absl::StatusOr<VariantPtr> CompileVariant(const proto::Variant& spec) {
  RETURN_IF_ERROR(CheckNames(spec));
  ASSIGN_OR_RETURN(Variant::Definition definition, Define(spec));
  const auto variant = std::make_shared<Variant>(std::move(definition));
  RETURN_IF_ERROR(CheckStart(*variant));
  if (spec.start().shuffle() == proto::Start::FIXED &&
      spec.start().library().empty()) {
    variant->FixStart(FenOf(*NewGame(*variant, variant->start_fen()).value()));
  }
  return variant;
}

}  // namespace wildzero
