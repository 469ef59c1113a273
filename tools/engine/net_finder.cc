#include "tools/engine/net_finder.h"

#include <utility>

#include "engine/game/catalog.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "trainer/store/run_directory.h"

namespace wildzero {
namespace {

// The program is one directory below the top of a checkout.
Path ShippedNets() {
  std::error_code ignored;
  const Path program = std::filesystem::read_symlink("/proc/self/exe", ignored);
  return program.parent_path().parent_path() / "configs" / "nets";
}

absl::StatusOr<NetPtr> FromFileOrRun(const Path& where,
                                     const Variant& variant) {
  Path file = where;
  if (IsDirectory(where)) {
    ASSIGN_OR_RETURN(file, RunDirectory(where).BestNet(variant));
  }
  ASSIGN_OR_RETURN(NetPtr net, Net::Read(file));
  RETURN_IF_ERROR(In(file.string(), net->CheckPlays(variant)));
  return net;
}

absl::StatusOr<NetPtr> FromFolder(const Path& folder, std::string_view label,
                                  const Variant& variant) {
  const auto merit = [&](const Net& net) {
    return std::pair(net.variant()->name() == variant.name(),
                     net.training_steps());
  };
  NetPtr best;
  absl::Status damage;
  for (const Path& entry : ListDirectory(folder)) {
    if (entry.extension() != kNetExtension && !RunDirectory(entry).HasRecord())
      continue;
    const absl::StatusOr<NetPtr> net = FromFileOrRun(entry, variant);
    if (absl::IsDataLoss(net.status())) damage.Update(net.status());
    if (net.ok() && (best == nullptr || merit(**net) > merit(*best)))
      best = *net;
  }
  if (best != nullptr) return best;
  RETURN_IF_ERROR(damage);
  return absl::NotFoundError(absl::StrCat(
      "there is no net for ", variant.name(), " ", label, "; `wildzero train ",
      ShellWord(variant.name()), " --time 5m` makes one"));
}

Path ShippedNet(std::string_view name) {
  return ShippedNets() / absl::StrCat(name, kNetExtension);
}

// Reading them all is slow, so the one of this name is tried first.
absl::StatusOr<NetPtr> FromShipped(const Variant& variant) {
  absl::StatusOr<NetPtr> named =
      FromFileOrRun(ShippedNet(variant.name()), variant);
  if (named.ok()) return named;
  return FromFolder(ShippedNets(), "among those shipped", variant);
}

}  // namespace

absl::StatusOr<NetPtr> FindNet(const std::string& where,
                               const Variant& variant) {
  if (where.empty() || where == "shipped") return FromShipped(variant);
  if (IsDirectory(where) && !RunDirectory(where).HasRecord()) {
    return FromFolder(where, "in " + where, variant);
  }
  return FromFileOrRun(where, variant);
}

absl::StatusOr<NetPtr> FindAnyNet(const Path& where) {
  if (!IsDirectory(where)) return Net::Read(where);
  const RunDirectory run(where);
  ASSIGN_OR_RETURN(const proto::RunRecord record, run.ReadRecord());
  for (const proto::VariantRecord& stored : record.variants()) {
    if (stored.best() > 0)
      return Net::Read(run.NetFile(stored.variant().name(), stored.best()));
  }
  return BadInput(where.string(), " has no net yet; train it for longer");
}

std::string FirstWithNet(const std::string& folder) {
  const bool shipped = folder.empty() || folder == "shipped";
  if (shipped && Exists(ShippedNet(kDefaultVariant)))
    return std::string(kDefaultVariant);
  std::vector<std::string> names;
  for (const Path& file :
       ListDirectory(shipped ? ShippedNets() : Path(folder), kNetExtension)) {
    const absl::StatusOr<NetPtr> net = Net::Read(file);
    if (net.ok() && LoadShippedVariant((*net)->variant()->name()).ok())
      names.push_back((*net)->variant()->name());
  }
  const bool usual =
      names.empty() || std::ranges::count(names, kDefaultVariant) > 0;
  return usual ? std::string(kDefaultVariant) : names[0];
}

}  // namespace wildzero
