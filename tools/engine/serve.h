// The engine on standard input and output.
#pragma once

#include <string>

#include "absl/status/status.h"
#include "engine/protocol/conversation.h"

namespace wildzero {

// Each text may be "".
struct EngineArguments {
  Dialect dialect = Dialect::kUci;
  std::string net;       // A net, a run directory, or a folder of either.
  std::string config;    // A file of search settings.
  std::string variants;  // As the option VariantPath.
  std::string threads;
  std::string seed;
};

absl::Status ServeEngine(const EngineArguments& arguments);

}  // namespace wildzero
