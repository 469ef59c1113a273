#include <csignal>
#include <cstdlib>
#include <vector>

#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "tools/cli/commands.h"

namespace wildzero {
namespace {

// The launcher runs these itself; they are here to be listed.
class LauncherCommand final : public Command {
  void Declare(Flags& flags) override {
    flags.Text("--output FILE", output_, "For `package`, the archive to write");
  }
  absl::Status Run() override {
    return absl::FailedPreconditionError(
        "this command needs a checkout; run it through `./wildzero` there");
  }

  std::string output_;
};

std::vector<CommandInfo> AllCommands() {
  std::vector<CommandInfo> commands;
  for (const auto describe :
       {TrainInfo,      WebInfo,         StatusInfo,       MatchInfo,
        UciInfo,        XboardInfo,      ExportInfo,       BalanceInfo,
        SolveInfo,      TuneSearchInfo,  TuneTrainingInfo, TuneRulesInfo,
        TournamentInfo, BookInfo,        AnalyseInfo,      VariantsInfo,
        ShowInfo,       PerftInfo,       ReplayInfo,       ImportInfo,
        BenchInfo,      CoordinatorInfo, TrainerInfo,      WorkerInfo,
        LaunchInfo,     CertsInfo,       VerifyInfo}) {
    commands.push_back(describe());
  }
  commands.push_back(Describe<LauncherCommand>(
      "package", "Makes an archive that runs without the checkout",
      "--output wildzero.tar.gz"));
  commands.push_back(Describe<LauncherCommand>(
      "wheel", "Makes the Python package", "--output dist"));
  commands.push_back(
      Describe<LauncherCommand>("test", "Builds, and runs all tests", ""));
  return commands;
}

}  // namespace
}  // namespace wildzero

int main(int argc, char** argv) {
  // A write past `ulimit -f` then fails with an error that is reported.
  std::signal(SIGXFSZ, SIG_IGN);
  // Libraries' errors reach the user as statuses, so their logs are noise.
  absl::InitializeLog();
  if (std::getenv("GRPC_VERBOSITY") == nullptr) {
    absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  }
  return wildzero::Dispatch(wildzero::AllCommands(), argc, argv);
}
