#include <csignal>
#include <iostream>
#include <map>
#include <string>

#include "engine/util/version.h"
#include "tools/engine/serve.h"

namespace {

constexpr std::string_view kUsage =
    R"(Plays sparse nets, over UCI or the XBoard protocol as the GUI chooses.

Usage: wildzero-engine [--net NET] [--variants PATH] [--config FILE] [--threads N]
                       [--seed N] [--version]

Example:
  wildzero-engine --net runs/atomic
)";

}  // namespace

int main(int argc, char** argv) {
  // A write past `ulimit -f` then fails with an error that is reported.
  std::signal(SIGXFSZ, SIG_IGN);
  wildzero::EngineArguments arguments;
  const std::map<std::string, std::string*> flags = {
      {"--net", &arguments.net},
      {"--variants", &arguments.variants},
      {"--config", &arguments.config},
      {"--threads", &arguments.threads},
      {"--seed", &arguments.seed}};
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    const size_t equals = word.find('=');
    const auto flag = flags.find(word.substr(0, equals));
    if (flag != flags.end() && (equals != std::string::npos || i + 1 < argc)) {
      *flag->second =
          equals == std::string::npos ? argv[++i] : word.substr(equals + 1);
    } else if (word == "xboard") {
      arguments.dialect = wildzero::Dialect::kXboard;
    } else if (word == "--version") {
      std::cout << "wildzero-engine " << wildzero::kVersion << "\n";
      return 0;
    } else if (word != "uci") {
      const bool asked = word == "--help" || word == "-h";
      (asked ? std::cout : std::cerr) << kUsage;
      return asked ? 0 : 2;
    }
  }
  const absl::Status status = wildzero::ServeEngine(arguments);
  if (!status.ok())
    std::cerr << "wildzero-engine: " << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
