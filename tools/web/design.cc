#include "tools/web/design.h"

#include <nlohmann/json.hpp>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/messages/textproto.h"
#include "engine/notation/fen.h"
#include "engine/variants/import/importer.h"
#include "engine/variants/inheritance.h"
#include "engine/variants/rules_compiler.h"
#include "google/protobuf/util/json_util.h"
#include "tools/web/board_json.h"

namespace wildzero {
namespace {

constexpr size_t kLongestStem = 48;

std::string FreeName(const VariantShelf& shelf, const std::string& model) {
  const std::string stem = model.starts_with("my-")      ? model
                           : model.size() > kLongestStem ? "my-variant"
                                                         : "my-" + model;
  std::string name = stem;
  for (int n = 2; shelf.SavedText(name).ok() || shelf.Find(name).ok(); ++n)
    name = absl::StrCat(stem, "-", n);
  return name;
}

// With the line of the draft that it is about, or 0.
Json ErrorJson(const absl::Status& status) {
  std::string_view message = status.message();
  int line = 0;
  if (absl::ConsumePrefix(&message, VariantShelf::kDraft)) {
    absl::ConsumePrefix(&message, ":");
    const size_t colon = message.find(':');
    if (absl::SimpleAtoi(message.substr(0, colon), &line))
      message.remove_prefix(colon + 1);
  }
  return Json{{"line", line}, {"message", absl::StripAsciiWhitespace(message)}};
}

// With all that it inherits, though it may not make sense.
absl::StatusOr<proto::Variant> Resolved(const VariantShelf& shelf,
                                        const std::string& text) {
  proto::Variant stated;
  TextLocations locations;
  RETURN_IF_ERROR(
      ParseTextproto(text, VariantShelf::kDraft, stated, &locations));
  if (!stated.has_parent()) return Inherit({}, stated, &locations);
  ASSIGN_OR_RETURN(const VariantPtr parent, shelf.FindParent(stated.parent()));
  return Inherit(parent->spec(), stated, &locations);
}

// Null if its strings are not UTF-8.
Json SpecJson(const proto::Variant& spec) {
  google::protobuf::util::JsonPrintOptions options;
  options.preserve_proto_field_names = true;
  std::string text;
  if (!google::protobuf::util::MessageToJsonString(spec, &text, options).ok())
    return {};
  return Json::parse(text, nullptr, /*allow_exceptions=*/false);
}

absl::StatusOr<std::vector<IniSection>> SectionsOf(const std::string& ini) {
  return ReadIni(LineReader::FromText(ini, "variants.ini"));
}

}  // namespace

absl::StatusOr<Json> OpenDraft(const VariantShelf& shelf,
                               const std::string& name, bool derive) {
  if (const auto text = shelf.SavedText(name); text.ok() && !derive)
    return Json{{"text", *text}, {"saved_as", name}};
  ASSIGN_OR_RETURN(const VariantPtr model, shelf.Find(name));
  const VariantPtr parent = shelf.FindParent(name).value_or(nullptr);
  proto::Variant spec;
  if (parent != nullptr &&
      CanonicalText(parent->spec()) == CanonicalText(model->spec())) {
    spec.set_parent(name);
  } else {
    // Its file is not in the folder, so the new one must stand alone.
    spec = Inherit(model->spec(), {}, nullptr);
  }
  spec.set_name(FreeName(shelf, name));
  return Json{{"text", PrintTextproto(spec)}, {"saved_as", ""}};
}

Json CheckDraft(const VariantShelf& shelf, const std::string& text) {
  Json checked = Json::object();
  if (const auto variant = shelf.Compile(text); !variant.ok())
    checked["error"] = ErrorJson(variant.status());
  const absl::StatusOr<proto::Variant> spec = Resolved(shelf, text);
  if (!spec.ok()) return checked;
  checked["spec"] = SpecJson(*spec);
  const absl::StatusOr<Rules> rules = CompileRules(*spec);
  if (!rules.ok()) return checked;
  checked["rules"] = RulesJson(*rules, *spec);
  const std::string& fen = spec->start().fen();
  const absl::StatusOr<Setup> start =
      ParseFen(*rules, fen.substr(0, fen.find('|')));
  checked["board"] = BoardJson(*rules, start.value_or(Setup()));
  checked["start_fits"] = start.ok();
  return checked;
}

absl::StatusOr<Json> ListDefinitions(const std::string& ini) {
  ASSIGN_OR_RETURN(const std::vector<IniSection> sections, SectionsOf(ini));
  std::vector<std::string> names;
  for (const IniSection& section : sections) names.push_back(section.name);
  if (names.empty())
    return BadInput("The text has no definition; one begins with [name].");
  return Json{{"names", names}};
}

absl::StatusOr<Json> ImportDraft(const std::string& ini,
                                 const std::string& name) {
  ASSIGN_OR_RETURN(const std::vector<IniSection> sections, SectionsOf(ini));
  ASSIGN_OR_RETURN(const ImportedVariant imported,
                   ImportVariant(sections, name));
  return Json{{"text", imported.text}, {"notes", imported.notes}};
}

}  // namespace wildzero
