#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#include "tools/engine/serve.h"

int main(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (!arguments.empty() && arguments[0] == "uci")
    arguments.erase(arguments.begin());
  if (!arguments.empty() &&
      (arguments.size() != 2 || arguments[0] != "--net")) {
    const bool asked = arguments[0] == "--help" || arguments[0] == "-h";
    (asked ? std::cout : std::cerr)
        << "Plays sparse nets as a UCI engine.\n\nUsage: wildzero-engine "
           "[--net NET]\n\n"
           "Example:\n  wildzero-engine --net runs/atomic\n";
    return asked ? 0 : 2;
  }
  const absl::Status status =
      wildzero::ServeUci(arguments.empty() ? "" : arguments[1]);
  if (!status.ok())
    std::cerr << "wildzero-engine: " << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
