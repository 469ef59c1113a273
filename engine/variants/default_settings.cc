#include "engine/variants/default_settings.h"

namespace wildzero {

proto::SelfPlayConfig WithVariantDefaults(proto::SelfPlayConfig config,
                                          const proto::Variant& spec) {
  // Search sees little among hidden enemies, so more games teach more.
  constexpr int kBlindSimulations = 16;
  const bool blind = spec.hidden().enemy_pieces() || spec.hidden().fog();
  if (blind && !config.has_first_simulations() &&
      !config.has_last_simulations()) {
    config.set_first_simulations(kBlindSimulations);
    config.set_last_simulations(kBlindSimulations);
  }
  return config;
}

}  // namespace wildzero
