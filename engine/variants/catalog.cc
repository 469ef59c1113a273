#include "engine/variants/catalog.h"

#include <algorithm>

#include "absl/base/no_destructor.h"
#include "absl/container/flat_hash_map.h"
#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "configs/variant_files.h"
#include "engine/messages/error_location.h"
#include "engine/messages/textproto.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/inheritance.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

constexpr int kMaxAncestors = 16;
constexpr size_t kMostWordsInName = 4;
constexpr std::string_view kExtension = ".textproto";

struct Source {
  std::string text;
  Path path;
  bool shipped = false;
};

std::vector<std::string> NamesOf(const proto::Variant& spec) {
  std::vector<std::string> names = {spec.name()};
  names.insert(names.end(), spec.aliases().begin(), spec.aliases().end());
  if (spec.has_uci_name()) names.push_back(spec.uci_name());
  if (spec.has_pgn_name()) names.push_back(spec.pgn_name());
  return names;
}

// Servers write "w5" as "wild/5" or "wild 5".
std::string FoldVariantName(std::string_view name) {
  std::string folded = FoldName(name);
  std::erase(folded, '/');
  std::string_view number = folded;
  if (absl::ConsumePrefix(&number, "wild") && !number.empty() &&
      absl::ascii_isdigit(number[0])) {
    return absl::StrCat("w", number);
  }
  return folded;
}

// The index into kVariantFiles and ShippedVariants(), or -1.
int FindShipped(std::string_view name) {
  static const absl::NoDestructor kIndex([] {
    absl::flat_hash_map<std::string, int> index;
    for (int i = 0; i < std::ssize(ShippedVariants()); ++i) {
      for (const std::string& known : NamesOf(ShippedVariants()[i])) {
        index.emplace(FoldVariantName(known), i);
      }
    }
    return index;
  }());
  const auto found = kIndex->find(FoldVariantName(name));
  return found == kIndex->end() ? -1 : found->second;
}

absl::StatusOr<Source> ShippedSource(std::string_view name) {
  if (const int index = FindShipped(name); index >= 0) {
    return Source{std::string(kVariantFiles[index].text),
                  kVariantFiles[index].path, true};
  }
  std::vector<std::string> names;
  for (const proto::Variant& spec : ShippedVariants()) {
    std::ranges::move(NamesOf(spec), std::back_inserter(names));
  }
  const std::string suggestion = SuggestName(name, names);
  return absl::NotFoundError(absl::StrCat(
      "unknown variant ", Quote(name),
      suggestion.empty() ? "; `wildzero variants` lists them" : suggestion));
}

// A file may go without its extension, unless that is the name of a shipped
// variant which does not yield to it. `child` is the file that names it, if
// any.
absl::StatusOr<Source> FindSource(std::string_view name, const Path& child) {
  const auto is_file = [](const Path& path) {
    return Exists(path) && !IsDirectory(path);
  };
  Path path = child.parent_path() / name;
  if (!absl::EndsWithIgnoreCase(name, kExtension)) {
    if (!is_file(path)) path += kExtension;
    const int index = FindShipped(name);
    if (!is_file(path) ||
        (index >= 0 &&
         (!ShippedVariants()[index].yields_to_files() || path == child)))
      return ShippedSource(name);
  }
  ASSIGN_OR_RETURN(std::string text, ReadFile(path, kMaxTextprotoBytes));
  return Source{std::move(text), path};
}

// Adds to `files` those that an error may point into, the child first.
absl::StatusOr<proto::Variant> Resolve(const Source& source, int depth,
                                       std::vector<SourceFile>& files) {
  const SourceFile file{source.path.string(), source.text};
  if (depth == 0 || !source.shipped) files.push_back(file);
  proto::Variant spec;
  TextLocations locations;
  RETURN_IF_ERROR(ParseTextproto(file.text, file.name, spec, &locations));
  proto::Variant parent;
  if (spec.has_parent()) {
    absl::StatusOr<Source> found = source.shipped
                                       ? ShippedSource(spec.parent())
                                       : FindSource(spec.parent(), source.path);
    if (depth == kMaxAncestors) {
      found = BadInput("parents run in a circle, or more than ", kMaxAncestors,
                       " deep");
    }
    RETURN_IF_ERROR(WithErrorLocation(AtField({"parent"}, found.status()), spec,
                                      {&file, 1}));
    ASSIGN_OR_RETURN(parent, Resolve(*found, depth + 1, files));
  }
  if (!spec.has_name()) spec.set_name(source.path.stem().string());
  return Inherit(std::move(parent), spec, &locations);
}

absl::StatusOr<VariantPtr> Compile(const proto::Variant& spec) {
  for (const std::string& name : spec.start().one_of()) {
    RETURN_IF_ERROR(AtField({"one_of", name}, ShippedSource(name).status()));
  }
  return CompileVariant(spec);
}

absl::StatusOr<VariantPtr> Load(const Source& source) {
  std::vector<SourceFile> files;
  ASSIGN_OR_RETURN(const proto::Variant spec, Resolve(source, 0, files));
  absl::StatusOr<VariantPtr> variant = Compile(spec);
  RETURN_IF_ERROR(WithErrorLocation(variant.status(), spec, files));
  return variant;
}

}  // namespace

const std::vector<proto::Variant>& ShippedVariants() {
  static const absl::NoDestructor kSpecs([] {
    std::vector<proto::Variant> specs;
    for (const EmbeddedFile& file : kVariantFiles) {
      CHECK_OK(ParseTextproto(file.text, file.path, specs.emplace_back()));
    }
    return specs;
  }());
  return *kSpecs;
}

bool AnswersTo(const proto::Variant& spec, std::string_view name) {
  return std::ranges::any_of(NamesOf(spec), [&](const std::string& known) {
    return FoldVariantName(known) == FoldVariantName(name);
  });
}

std::string VariantNamedIn(std::string_view text) {
  const std::vector<std::string_view> words =
      absl::StrSplit(text, absl::ByAnyChar(" \t,:;()"), absl::SkipEmpty());
  const int orthodox = FindShipped(kDefaultVariant);
  for (size_t length = kMostWordsInName; length > 0; --length) {
    for (size_t first = 0; first + length <= words.size(); ++first) {
      std::string phrase;
      for (size_t i = 0; i < length; ++i) phrase += words[first + i];
      const int index = FindShipped(phrase);
      if (index >= 0 && index != orthodox)
        return ShippedVariants()[index].name();
    }
  }
  return std::string(kDefaultVariant);
}

absl::StatusOr<VariantPtr> LoadShippedVariant(std::string_view name) {
  ASSIGN_OR_RETURN(const Source source, ShippedSource(name));
  return Load(source);
}

absl::StatusOr<VariantPtr> LoadVariant(std::string_view name_or_path) {
  ASSIGN_OR_RETURN(const Source source, FindSource(name_or_path, ""));
  return Load(source);
}

absl::StatusOr<VariantPtr> ParseVariant(std::string_view text,
                                        const Path& path) {
  return Load({std::string(text), path});
}

absl::StatusOr<VariantPtr> DrawVariant(VariantPtr variant, Random& random) {
  const auto& choices = variant->spec().start().one_of();
  if (choices.empty()) return variant;
  return LoadShippedVariant(choices[RandomIndex(random, choices.size())]);
}

}  // namespace wildzero
