#include "tools/engine/serve.h"

#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "engine/player/options.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/import/importer.h"
#include "tools/engine/net_finder.h"
#include "tools/engine/train_hint.h"

namespace wildzero {
namespace {

absl::StatusOr<std::vector<VariantOffer>> OffersInIni(const Path& path) {
  ASSIGN_OR_RETURN(LineReader lines, LineReader::Open(path));
  ASSIGN_OR_RETURN(std::vector<IniSection> read, ReadIni(std::move(lines)));
  const auto sections =
      std::make_shared<const std::vector<IniSection>>(std::move(read));
  std::vector<VariantOffer> offers;
  for (const IniSection& section : *sections) {
    VariantOffer& offer = offers.emplace_back();
    offer.names.set_name(section.name);
    offer.source = path.string();
    offer.load = [sections, &section]() -> absl::StatusOr<VariantPtr> {
      ASSIGN_OR_RETURN(const ImportedVariant imported,
                       ImportVariant(*sections, section.name));
      return imported.variant;
    };
  }
  return offers;
}

// A variant file, a folder of them, or a variants.ini.
absl::StatusOr<std::vector<VariantOffer>> FindVariants(
    const std::string& path) {
  if (absl::EndsWithIgnoreCase(path, ".ini")) return OffersInIni(path);
  std::vector<VariantOffer> offers;
  for (const Path& file : IsDirectory(path) ? ListDirectory(path, ".textproto")
                                            : std::vector<Path>{path}) {
    ASSIGN_OR_RETURN(const VariantPtr variant, LoadVariant(file.string()));
    offers.emplace_back(OfferOf(variant)).source = file.string();
  }
  return offers;
}

// That of the one net that is named, or else the default.
absl::StatusOr<VariantPtr> FirstVariant(const std::string& net) {
  if (!NamesOneNet(net) || net == "untrained")
    return LoadShippedVariant(kDefaultVariant);
  ASSIGN_OR_RETURN(const NetPtr only, FindAnyNet(net));
  return only->variant();
}

EngineNet NetToPlay(const std::string& eval_file, const Variant& variant,
                    const std::string& source) {
  const NetChoice choice = ChooseNet({eval_file}, variant);
  EngineNet found{choice.chosen.net, choice.errors};
  for (const std::string& other : choice.outplayed)
    found.notes.push_back("passed over: " + other);
  const auto hint = [&] {
    // The user's shell may be in another directory than the GUI's.
    std::error_code ignored;
    return TrainHint(variant, std::filesystem::absolute(source, ignored));
  };
  if (found.net != nullptr || eval_file == "untrained") {
    found.notes.push_back(absl::StrCat(
        "playing ", variant.name(), " with ", choice.chosen.Name(),
        choice.chosen.borrowed ? "; it has no net of its own" + hint() : ""));
    return found;
  }
  found.warnings.push_back(
      absl::StrCat("playing untrained: no stronger net is known for ",
                   variant.name(), hint()));
  return found;
}

}  // namespace

absl::Status ServeEngine(const EngineArguments& arguments) {
  EngineSetup setup{NetToPlay, arguments.net, nullptr, {}, FindVariants};
  if (!arguments.seed.empty() &&
      !absl::SimpleAtoi(arguments.seed, &setup.seed.emplace()))
    return BadInput("--seed takes a whole number, and not ",
                    Quote(arguments.seed));
  RETURN_IF_ERROR(SetSearchOption(setup.search, "Config", arguments.config));
  if (!arguments.threads.empty())
    RETURN_IF_ERROR(
        SetSearchOption(setup.search, "Threads", arguments.threads));
  if (!arguments.variants.empty()) {
    ASSIGN_OR_RETURN(setup.own_variants, FindVariants(arguments.variants));
  }
  ASSIGN_OR_RETURN(setup.variant, FirstVariant(arguments.net));
  Converse(setup, arguments.dialect, std::cin, std::cout);
  return absl::OkStatus();
}

}  // namespace wildzero
