#include "trainer/coordinator/idle_settings.h"

#include <initializer_list>
#include <string>

#include "engine/nn/conv/torch_module.h"
#include "engine/nn/net_config.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

struct Idleness {
  std::string_view key;
  bool is_idle;
  std::string_view circumstance;
};

absl::Status RefuseAny(std::initializer_list<Idleness> settings) {
  for (const auto& [key, is_idle, circumstance] : settings) {
    if (is_idle)
      return BadInput(key, " has no effect ", circumstance, "; leave it out");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckEffects(const proto::RunConfig& given,
                          proto::RunConfig others) {
  others.MergeFrom(given);
  const proto::NetConfig& net = given.net();
  const proto::TrainingConfig& training = given.training();
  const std::string_view name = ArchitectureName(others.net());
  ASSIGN_OR_RETURN(const Architecture* kind, ArchitectureOf(others.net()));
  const std::string on_net = absl::StrCat("on a ", name, " net");
  const bool never_grows =
      others.net().has_grow_positions() && others.net().grow_positions() == 0;
  const bool is_sgd =
      others.training().optimizer() == proto::TrainingConfig::SGD;
  const bool is_constant =
      others.training().schedule() == proto::TrainingConfig::CONSTANT;
  return RefuseAny(
      {{"net.family", net.has_family() && name == kModule, on_net},
       {"net.width",
        net.has_width() && name == kModule && net.width() != kModuleWidth,
        on_net},
       {"net.blocks", net.has_blocks() && !kind->has_blocks, on_net},
       {"net.max_width", net.has_max_width() && !kind->can_widen, on_net},
       {"net.max_width", net.has_max_width() && never_grows,
        "while net.grow_positions is 0"},
       {"net.module_hash", net.has_module_hash() && name != kModule, on_net},
       {"training.beta2", training.has_beta2() && is_sgd, "on SGD"},
       {"training.final_rate_share",
        training.has_final_rate_share() && is_constant,
        "on a constant schedule"}});
}

// Presets hold some of these, so they are let pass in a run.
absl::Status CheckComparable(const proto::RunConfig& tried,
                             const proto::RunConfig& whole) {
  RETURN_IF_ERROR(CheckEffects(tried, whole));
  const proto::SelfPlayConfig& self_play = tried.self_play();
  const proto::TrainingConfig& training = tried.training();
  const bool is_fixed = whole.self_play().simulations() > 0;
  constexpr std::string_view kBesideFixed = "beside self_play.simulations";
  constexpr std::string_view kOnNets = "on the nets";
  return RefuseAny(
      {{"self_play.first_simulations",
        self_play.has_first_simulations() && is_fixed, kBesideFixed},
       {"self_play.last_simulations",
        self_play.has_last_simulations() && is_fixed, kBesideFixed},
       {"self_play.spool_megabytes", self_play.has_spool_megabytes(), kOnNets},
       {"training.checkpoint_seconds", training.has_checkpoint_seconds(),
        kOnNets},
       {"rating.lease_seconds", tried.rating().has_lease_seconds(), kOnNets},
       {"storage", tried.has_storage(), kOnNets}});
}

}  // namespace wildzero
