#include "tools/engine/serve.h"

#include <iostream>

#include "engine/game/catalog.h"
#include "engine/protocol/uci.h"
#include "engine/search/options.h"
#include "engine/util/status.h"
#include "tools/engine/net_finder.h"
#include "trainer/store/run_directory.h"

namespace wildzero {

absl::Status ServeUci(const std::string& net, const std::string& config) {
  UciSetup setup{FindNet, net, nullptr};
  RETURN_IF_ERROR(SetSearchOption(setup.search, "Config", config));
  const bool is_folder = IsDirectory(net) && !RunDirectory(net).HasRecord();
  if (net.empty() || net == "shipped" || is_folder) {
    ASSIGN_OR_RETURN(setup.variant, LoadShippedVariant(kDefaultVariant));
  } else {
    ASSIGN_OR_RETURN(const NetPtr only, FindAnyNet(net));
    setup.variant = only->variant();
  }
  RunUci(setup, std::cin, std::cout);
  return absl::OkStatus();
}

}  // namespace wildzero
