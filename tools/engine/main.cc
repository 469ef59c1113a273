#include <iostream>
#include <map>
#include <string>

#include "tools/engine/serve.h"

int main(int argc, char** argv) {
  std::map<std::string, std::string> flags = {{"--net", ""}, {"--config", ""}};
  for (int i = argc > 1 && std::string(argv[1]) == "uci" ? 2 : 1; i < argc;
       i += 2) {
    const std::string flag = argv[i];
    if (flags.contains(flag) && i + 1 < argc) {
      flags[flag] = argv[i + 1];
      continue;
    }
    const bool asked = flag == "--help" || flag == "-h";
    (asked ? std::cout : std::cerr)
        << "Plays sparse nets as a UCI engine.\n\nUsage: wildzero-engine "
           "[--net NET] [--config FILE]\n\n"
           "Example:\n  wildzero-engine --net runs/atomic\n";
    return asked ? 0 : 2;
  }
  const absl::Status status =
      wildzero::ServeUci(flags["--net"], flags["--config"]);
  if (!status.ok())
    std::cerr << "wildzero-engine: " << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
