#include "tools/engine/train_hint.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/start.h"

namespace wildzero {
namespace {

std::string Train(std::string_view argument) {
  return absl::StrCat("wildzero train ", ShellWord(argument), " --time 5m");
}

// Whether training `argument` would give a net with the variant's rules.
bool Trains(const std::string& argument, const Variant& variant) {
  const absl::StatusOr<VariantPtr> loaded = LoadVariant(argument);
  return loaded.ok() && (*loaded)->fingerprint() == variant.fingerprint() &&
         CheckPlayable(**loaded).ok();
}

}  // namespace

std::string TrainCommandFor(const Variant& variant, const std::string& source) {
  if (absl::EndsWithIgnoreCase(source, ".ini")) {
    // The name must be new, or importing would replace a file of the user's.
    std::string file = variant.name() + ".textproto";
    for (int n = 2; Exists(file); ++n)
      file = absl::StrCat(variant.name(), "-", n, ".textproto");
    return absl::StrCat("wildzero import ", ShellWord(source), " ",
                        ShellWord(variant.name()), " --output ",
                        ShellWord(file), " && ", Train(file));
  }
  if (Exists(source) && Trains(source, variant)) return Train(source);
  // An empty board cannot be trained on, but may have the default rules.
  for (const std::string& name :
       {variant.name(), std::string(kDefaultVariant)}) {
    if (Trains(name, variant)) return Train(name);
  }
  return "";
}

std::string TrainHint(const Variant& variant, const std::string& source) {
  const std::string command = TrainCommandFor(variant, source);
  if (command.empty()) return "; training on its variant file makes one";
  return absl::StrCat("; `", command, "` makes one");
}

}  // namespace wildzero
