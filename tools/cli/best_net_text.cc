#include "tools/cli/best_net_text.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "tools/engine/net_finder.h"

namespace wildzero {
namespace {

// Short, since it comes out of the --time of `train`.
constexpr absl::Duration kPatience = absl::Milliseconds(500);

}  // namespace

std::string AgainstShipped(const Path& file, const proto::KeptNet& kept) {
  const absl::StatusOr<NetPtr> net = Net::Read(file);
  if (!net.ok()) return "";
  const Variant& variant = *(*net)->variant();
  std::vector<KnownNet> nets = NetsIn(std::string(kShipped), variant).nets;
  if (nets.empty()) return "";
  nets.push_back({*net, file, false, kept});
  const NetChoice choice = Strongest(nets, variant, kPatience);
  return absl::StrCat("  Playoff:       ", choice.outplayed[0], "\n");
}

absl::Duration TimeAgainstShipped(const Variant& variant) {
  return NetsIn(std::string(kShipped), variant).nets.empty()
             ? absl::ZeroDuration()
             : kPatience;
}

}  // namespace wildzero
