#include "tools/web/variant_shelf.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/messages/error_location.h"
#include "engine/messages/textproto.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr std::string_view kExtension = ".textproto";

// Its number among ICC's wild variants, or 0.
int WildNumber(const proto::Variant& spec) {
  for (std::string_view alias : spec.aliases()) {
    int number = 0;
    if (absl::ConsumePrefix(&alias, "w") && absl::SimpleAtoi(alias, &number))
      return number;
  }
  return 0;
}

const proto::Variant* ShippedSpec(const std::string& name) {
  const auto found = std::ranges::find_if(
      ShippedVariants(),
      [&](const proto::Variant& spec) { return AnswersTo(spec, name); });
  return found == ShippedVariants().end() ? nullptr : &*found;
}

}  // namespace

Path VariantShelf::SavedFile(const std::string& name) const {
  for (const Path& file : ListDirectory(folder_, kExtension)) {
    if (file.stem() == name) return file;
  }
  return {};
}

absl::StatusOr<std::string> VariantShelf::SavedText(
    const std::string& name) const {
  const Path file = SavedFile(name);
  if (file.empty())
    return absl::NotFoundError("No variant is saved as " + Quote(name));
  return ReadFile(file, kMaxTextprotoBytes);
}

proto::Variant VariantShelf::SavedSpec(const std::string& name) const {
  proto::Variant spec;
  if (!ParseTextproto(SavedText(name).value_or(""), name, spec).ok())
    spec.Clear();
  return spec;
}

std::vector<proto::Variant> VariantShelf::TrainedSpecs() const {
  std::vector<proto::Variant> specs;
  for (const RunDirectory& run : runs_.UsersDirectories()) {
    const proto::RunRecord record =
        run.ReadRecord().value_or(proto::RunRecord());
    for (const proto::VariantRecord& stored : record.variants())
      specs.push_back(stored.variant());
  }
  return specs;
}

Json VariantShelf::List(const std::string& usual) const {
  std::vector<Json> variants;
  std::set<std::string> names;
  const auto add = [&](const std::string& name, const proto::Variant& spec,
                       std::string_view origin) {
    if (!names.insert(name).second) return;
    variants.push_back(Json{{"name", name},
                            {"summary", spec.summary()},
                            {"aliases", spec.aliases()},
                            {"wild", WildNumber(spec)},
                            {"origin", origin}});
  };
  for (const VariantPtr& variant : given_)
    add(variant->name(), variant->spec(), "given");
  for (const Path& file : ListDirectory(folder_, kExtension))
    add(file.stem(), SavedSpec(file.stem()), "saved");
  const std::vector<proto::Variant> trained = TrainedSpecs();
  for (const proto::Variant& spec : trained) add(spec.name(), spec, "trained");
  for (const proto::Variant& spec : ShippedVariants())
    add(spec.name(), spec, "shipped");
  return Json{{"variants", variants},
              {"first", !given_.empty()    ? given_[0]->name()
                        : !trained.empty() ? trained[0].name()
                                           : usual}};
}

absl::StatusOr<VariantPtr> VariantShelf::Find(const std::string& name) const {
  for (const VariantPtr& variant : given_) {
    if (variant->name() == name) return variant;
  }
  if (const Path file = SavedFile(name); !file.empty())
    return LoadVariant(file.string());
  for (const proto::Variant& spec : TrainedSpecs()) {
    if (spec.name() == name) return CompileVariant(spec);
  }
  return LoadShippedVariant(name);
}

absl::StatusOr<VariantPtr> VariantShelf::FindParent(
    const std::string& name) const {
  const Path file = SavedFile(name);
  if (file.empty() || ShippedSpec(name) != nullptr)
    return LoadShippedVariant(name);
  return LoadVariant(file.string());
}

VariantPtr VariantShelf::ParentOf(const std::string& name) const {
  const proto::Variant* shipped = ShippedSpec(name);
  const std::string parent =
      shipped != nullptr ? shipped->parent() : SavedSpec(name).parent();
  return FindParent(parent).value_or(nullptr);
}

absl::Status VariantShelf::CheckNames(const proto::Variant& stated) const {
  const std::string& name = stated.name();
  if (name.empty())
    return AtField({"name"}, BadInput("give the variant a name"));
  if (ShippedSpec(name) != nullptr ||
      std::ranges::count(given_, name, &Variant::name) > 0) {
    return AtField({"name"}, BadInput("the name ", Quote(name),
                                      " is taken; choose another"));
  }
  if (!stated.has_parent()) return absl::OkStatus();
  RETURN_IF_ERROR(AtField({"parent"}, FindParent(stated.parent()).status()));
  // The parent loads, so its line has an end.
  for (std::string ancestor = stated.parent(); !SavedFile(ancestor).empty();
       ancestor = SavedSpec(ancestor).parent()) {
    if (ancestor == name) {
      return AtField({"parent"},
                     BadInput(Quote(name), " cannot descend from itself"));
    }
    if (ShippedSpec(ancestor) != nullptr) break;
  }
  return absl::OkStatus();
}

absl::StatusOr<VariantPtr> VariantShelf::Compile(
    const std::string& text) const {
  proto::Variant stated;
  RETURN_IF_ERROR(ParseTextproto(text, kDraft, stated));
  const SourceFile file{std::string(kDraft), text};
  RETURN_IF_ERROR(WithErrorLocation(CheckNames(stated), stated, {&file, 1}));
  absl::StatusOr<VariantPtr> variant = ParseVariant(text, folder_ / kDraft);
  if (variant.ok()) return variant;
  return BadInput(
      absl::StripPrefix(variant.status().message(), (folder_ / "").string()));
}

absl::StatusOr<std::string> VariantShelf::Save(const std::string& text,
                                               const std::string& replaced) {
  const absl::MutexLock lock(saving_);
  ASSIGN_OR_RETURN(const VariantPtr variant, Compile(text));
  // Compiling has checked that the name is that of a plain file.
  const std::string& name = variant->name();
  if (name != replaced && !SavedFile(name).empty()) {
    return BadInput("You already have a variant named ", Quote(name),
                    "; choose another name, or open that one to change it.");
  }
  RETURN_IF_ERROR(MakeDirectories(folder_));
  RETURN_IF_ERROR(
      WriteFileAtomically(folder_ / absl::StrCat(name, kExtension), text));
  return name;
}

}  // namespace wildzero
