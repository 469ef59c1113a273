#include "trainer/coordinator/first_net.h"

#include <algorithm>
#include <utility>

#include "engine/nn/conv/torch_module.h"
#include "engine/nn/net_config.h"
#include "engine/util/checksum.h"
#include "engine/util/status.h"

namespace wildzero {

absl::StatusOr<std::string> ReadModule(const proto::NetConfig& config) {
  if (!config.has_module())
    return BadInput("name the module to train, with --set net.module=FILE");
  ASSIGN_OR_RETURN(std::string module,
                   In("net.module", ReadFile(config.module(), kMaxNetBytes)));
  if (config.has_module_hash() && config.module_hash() != Sha256(module))
    return BadInput(config.module(), " is not the file of net.module_hash");
  return module;
}

absl::Status PinModule(proto::RunConfig& config) {
  if (!config.net().has_module()) return absl::OkStatus();
  proto::NetConfig& net = *config.mutable_net();
  if (net.has_architecture() && net.architecture() != kModule)
    return BadInput("give net.module or net.architecture, but not both");
  ASSIGN_OR_RETURN(const std::string module, ReadModule(net));
  net.set_module_hash(Sha256(module));
  net.set_architecture(kModule);
  return absl::OkStatus();
}

absl::StatusOr<NetPtr> FirstNet(const NetPtr& given,
                                const proto::NetConfig& config,
                                const VariantPtr& variant) {
  if (given != nullptr || ArchitectureName(config) != kModule) return given;
  ASSIGN_OR_RETURN(std::string module, ReadModule(config));
  ASSIGN_OR_RETURN(const Encoder encoder, EncoderFor(variant->rules(), config));
  return In(config.module(), NetOfModule(variant, encoder, std::move(module)));
}

absl::StatusOr<std::map<std::string, NetPtr>> FirstNets(
    const RunPlan& plan, const proto::RunRecord& record) {
  std::map<std::string, NetPtr> nets;
  for (const proto::VariantRecord& stored : record.variants()) {
    const std::string& name = stored.variant().name();
    const auto variant = std::ranges::find(plan.variants, name, &Variant::name);
    if (variant == plan.variants.end() || stored.has_counts() ||
        (stored.has_initial_net() && plan.initial_net == nullptr))
      continue;
    ASSIGN_OR_RETURN(
        const NetPtr net,
        FirstNet(plan.initial_net, record.config().net(), *variant));
    if (net != nullptr) nets[name] = net;
  }
  return nets;
}

}  // namespace wildzero
