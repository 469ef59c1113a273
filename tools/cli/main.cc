#include <cstdlib>
#include <vector>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "tools/cli/commands.h"

namespace wildzero {
namespace {

// The launcher runs the tests itself; this is here to be listed.
class TestCommand final : public Command {
  void Declare(Flags& /*flags*/) override {}
  absl::Status Run() override {
    return absl::FailedPreconditionError(
        "the tests need a checkout; run `./wildzero test` in it");
  }
};

std::vector<CommandInfo> AllCommands() {
  std::vector<CommandInfo> commands;
  for (const auto describe :
       {TrainInfo, StatusInfo, MatchInfo, UciInfo, VariantsInfo, ShowInfo,
        PerftInfo, ReplayInfo, ImportInfo, BenchInfo, CoordinatorInfo,
        TrainerInfo, WorkerInfo}) {
    commands.push_back(describe());
  }
  commands.push_back(
      Describe<TestCommand>("test", "Builds, and runs all tests", ""));
  return commands;
}

}  // namespace
}  // namespace wildzero

int main(int argc, char** argv) {
  // Libraries' errors reach the user as statuses, so their logs are noise.
  absl::InitializeLog();
  if (std::getenv("GRPC_VERBOSITY") == nullptr) {
    absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  }
  return wildzero::Dispatch(wildzero::AllCommands(), argc, argv);
}
