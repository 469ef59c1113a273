#include "tools/engine/known_net.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_format.h"
#include "engine/nn/safetensors.h"
#include "engine/util/status.h"
#include "trainer/store/run_record.h"

namespace wildzero {
namespace {

absl::StatusOr<KnownNet> FromFileOrRun(const Path& place,
                                       const Variant& variant) {
  KnownNet known{nullptr, place};
  if (IsDirectory(place)) {
    ASSIGN_OR_RETURN(const proto::VariantRecord stored,
                     ReadTrainedVariant(place, variant));
    known.file = KeptNetFile(place, stored.variant().name(), stored.best());
    known.kept = stored.nets(stored.best() - 1);
  }
  ASSIGN_OR_RETURN(known.net, Net::Read(known.file));
  RETURN_IF_ERROR(In(known.file.string(), known.net->CheckPlays(variant)));
  return known;
}

FoundNets FromFolder(const Path& folder, const Variant& variant) {
  FoundNets found;
  for (const Path& entry : ListDirectory(folder)) {
    if (entry.extension() != kNetExtension &&
        entry.extension() != kSafetensorsExtension && !HasRunRecord(entry))
      continue;
    absl::StatusOr<KnownNet> known = FromFileOrRun(entry, variant);
    if (known.ok()) {
      found.nets.push_back(*std::move(known));
    } else if (!absl::IsInvalidArgument(known.status())) {  // Other rules.
      found.errors.push_back(known.status());
    }
  }
  return found;
}

// The net that was shipped for the variant, or else the longest trained of
// those with its rules.
FoundNets FromShipped(const Variant& variant) {
  const absl::StatusOr<KnownNet> own = FromFileOrRun(
      ShippedFolder() / absl::StrCat(variant.name(), kNetExtension), variant);
  FoundNets found =
      own.ok() ? FoundNets{{*own}, {}} : FromFolder(ShippedFolder(), variant);
  if (found.nets.empty()) return found;
  KnownNet longest = std::ranges::max(found.nets, {}, [](const KnownNet& one) {
    return one.net->training_steps();
  });
  longest.shipped = true;
  found.nets = {longest};
  return found;
}

}  // namespace

std::string KnownNet::Name() const {
  if (net == nullptr) return "the untrained player";
  if (borrowed)
    return absl::StrCat("the shipped ", file.filename().string(),
                        ", borrowed for these rules");
  if (shipped) return "the shipped " + file.filename().string();
  if (!kept.has_elo()) return file.string();
  return absl::StrCat(file.string(), " (", StrengthText(kept), ")");
}

FoundNets NetsIn(const std::string& place, const Variant& variant) {
  if (place == kShipped) return FromShipped(variant);
  if (!NamesOneNet(place)) return FromFolder(place, variant);
  const absl::StatusOr<KnownNet> known = FromFileOrRun(place, variant);
  return known.ok() ? FoundNets{{*known}, {}} : FoundNets{{}, {known.status()}};
}

bool NamesOneNet(const std::string& place) {
  return !place.empty() && place != kShipped &&
         (!IsDirectory(place) || HasRunRecord(place));
}

bool IsWeakerThanUntrained(const proto::KeptNet& net) { return net.elo() < 0; }

bool DeservesTitle(const proto::KeptNet& net) {
  return net.has_elo() && !IsWeakerThanUntrained(net);
}

std::string StrengthText(const proto::KeptNet& net) {
  if (!net.has_elo()) return "not rated";
  return IsWeakerThanUntrained(net)
             ? absl::StrFormat("%.0f Elo weaker than untrained", -net.elo())
             : absl::StrFormat("%+.0f Elo over untrained", net.elo());
}

}  // namespace wildzero
