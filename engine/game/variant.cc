#include "engine/game/variant.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/strings/ascii.h"
#include "engine/game/game.h"
#include "engine/game/start.h"
#include "engine/notation/fen.h"
#include "engine/rules/compiler.h"
#include "engine/rules/tables.h"
#include "engine/util/error_location.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kLongestName = 64;

Variant::AnyTables MakeTables(const Rules& rules) {
  if (FitsNarrowBoard(rules))
    return std::make_unique<const Tables<Bits64>>(rules);
  return std::make_unique<const Tables<Bits128>>(rules);
}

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

}  // namespace

Variant::Variant(const proto::Variant& spec, RulesByShape rules)
    : spec_(spec),
      fingerprint_(Fingerprint(spec)),
      rules_(std::move(rules)),
      features_(*rules_[0]) {
  for (Shape shape = 0; shape < kShapes; ++shape) {
    if (rules_[shape] != nullptr) tables_[shape] = MakeTables(*rules_[shape]);
  }
  // CheckStart() reports a start that cannot be read.
  const std::string_view fen = spec.start().fen();
  model_start_ =
      ParseFen(*rules_[0], fen.substr(0, fen.find('|'))).value_or(Setup());
  for (const Piece& piece : model_start_.board) {
    if (!piece.empty()) native_kinds_ |= Bit<KindSet>(piece.kind);
  }
}

Variant::~Variant() = default;

absl::StatusOr<VariantPtr> Variant::Compile(const proto::Variant& spec) {
  RETURN_IF_ERROR(CheckNames(spec));
  RulesByShape rules;
  for (Shape shape = 0; shape < kShapes; ++shape) {
    if (shape != 0 && (shape & ~rules[0]->structures) != 0) continue;
    ASSIGN_OR_RETURN(Rules shaped, CompileRules(spec, shape));
    rules[shape] = std::make_unique<const Rules>(std::move(shaped));
  }
  const std::shared_ptr<Variant> variant(new Variant(spec, std::move(rules)));
  if (variant->features_.inputs.size() > std::numeric_limits<Row>::max()) {
    return AtField({"pieces"},
                   BadInput("the net would need too many inputs; use "
                            "fewer kinds of piece, or a smaller board"));
  }
  RETURN_IF_ERROR(CheckStart(*variant));
  if (spec.start().shuffle() == proto::Start::FIXED &&
      spec.start().library().empty()) {
    variant->fixed_start_ =
        NewGame(*variant, spec.start().fen()).value()->Fen();
  }
  return variant;
}

}  // namespace wildzero
