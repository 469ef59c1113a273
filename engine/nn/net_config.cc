#include "engine/nn/net_config.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {

std::string_view ArchitectureName(const proto::NetConfig& config) {
  if (config.has_architecture()) return config.architecture();
  return config.family() == proto::NetConfig::SPARSE ? kSparse : kConvolutional;
}

absl::StatusOr<const Architecture*> ArchitectureOf(
    const proto::NetConfig& config) {
  const std::string_view name = ArchitectureName(config);
  if (const Architecture* found = Architectures::Find(name)) return found;
  return BadInput("there is no architecture ", Quote(name), "; use one of ",
                  absl::StrJoin(Architectures::Names(), ", "));
}

absl::StatusOr<Encoder> EncoderFor(const Rules& rules,
                                   const proto::NetConfig& config) {
  std::vector<std::string> names = StandardInputs();
  for (const std::string_view name : absl::StrSplit(
           config.extra_inputs(), absl::ByAnyChar(", "), absl::SkipEmpty()))
    names.emplace_back(name);
  return In("net.extra_inputs", Encoder::Create(rules, names));
}

bool HasShape(const Net& net, const proto::NetConfig& config) {
  return net.architecture_name() == ArchitectureName(config) &&
         net.width() == config.width() &&
         (!net.architecture().has_blocks || net.blocks() == config.blocks());
}

void CopyShape(const Net& net, proto::NetConfig& config) {
  config.set_width(net.width());
  if (net.architecture().has_blocks) config.set_blocks(net.blocks());
  if (net.architecture_name() == kConvolutional) {
    config.set_family(proto::NetConfig::CONVOLUTIONAL);
  } else if (net.architecture_name() != kSparse) {
    config.set_architecture(net.architecture_name());
  }
  const std::vector<std::string> standard = StandardInputs();
  std::vector<std::string> extra = net.encoder().names();
  std::erase_if(extra, [&](const std::string& name) {
    return std::ranges::count(standard, name) > 0;
  });
  if (!config.has_extra_inputs() && !extra.empty())
    config.set_extra_inputs(absl::StrJoin(extra, ","));
}

}  // namespace wildzero
