// The engine's side of the Universal Chess Interface.
#pragma once

#include <functional>
#include <istream>
#include <ostream>
#include <string>

#include "absl/status/statusor.h"
#include "engine/net/net.h"
#include "proto/config.pb.h"

namespace wildzero {

struct UciSetup {
  // The net that an EvalFile holds for a variant.
  std::function<absl::StatusOr<NetPtr>(const std::string&, const Variant&)>
      find_net;
  // The values that EvalFile and UCI_Variant start with.
  std::string eval_file;
  VariantPtr variant;
  proto::SearchConfig search = {};
};

// Returns on `quit`, or once the input has ended and its last search too.
void RunUci(const UciSetup& setup, std::istream& input, std::ostream& output);

}  // namespace wildzero
