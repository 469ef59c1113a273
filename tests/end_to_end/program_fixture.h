// Runs the program as users do, in processes of its own.
#pragma once

#include "absl/strings/match.h"
#include "absl/time/clock.h"
#include "engine/arena/subprocess.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "tests/support/helpers.h"
#include "trainer/store/run_directory.h"
#include "trainer/store/shard.h"

namespace wildzero {

using testing::AllOf;
using testing::EndsWith;

// Only a hang takes this long, even under a sanitizer.
inline constexpr absl::Duration kPatience = absl::Minutes(2);
inline constexpr std::string_view kSmall =
    " --set net.width=64 --set self_play.simulations=8 --set "
    "training.batch_size=64"
    " --set training.publish_positions=500 --set self_play.lease_positions=300"
    " --set self_play.max_plies=60 --set rating.games=4 --set rating.nodes=8";

class ProgramTest : public testing::Test {
 protected:
  std::string Command(std::string_view arguments) const {
    return absl::StrCat(
        ShellWord(std::filesystem::absolute("tools/cli/wildzero").string()),
        " ", arguments, " 2>&1");
  }
  std::unique_ptr<Subprocess> Shell(const std::string& script) const {
    return Subprocess::Start("cd " + ShellWord(home_.string()) + "; " + script)
        .value();
  }
  std::unique_ptr<Subprocess> Start(std::string_view arguments) const {
    return Shell("exec " + Command(arguments));
  }

  static std::string Rest(Subprocess& process) {
    std::string output;
    for (auto line = process.ReadLine(kPatience); line.ok();
         line = process.ReadLine(kPatience)) {
      absl::StrAppend(&output, output.empty() ? "" : "\n", *line);
    }
    return output;
  }
  // All that it prints, and then "exit N".
  std::string Run(std::string_view arguments) const {
    return Rest(*Shell(Command(arguments) + "; echo exit $?"));
  }

  void Write(const std::string& name, std::string_view text) const {
    ASSERT_OK(WriteFileAtomically(home_ / name, text));
  }
  std::string Read(const std::string& name) const {
    return ReadFile(home_ / name, 1 << 26).value();
  }

  static std::string AddressOf(Subprocess& server) {
    std::string line;
    while (!absl::StrContains(line, "listening on "))
      line = server.ReadLine(kPatience).value();
    return line.substr(line.rfind(' ') + 1);
  }

  proto::VariantStatus Status(const std::string& run) const {
    const auto status = RunDirectory(home_ / run).ReadStatus();
    return status.ok() && status->variants_size() > 0 ? status->variants(0)
                                                      : proto::VariantStatus();
  }

  std::vector<proto::GameRecord> StoredGames(const std::string& run) const {
    std::vector<proto::GameRecord> games;
    for (const Path& shard : ListDirectory(
             home_ / run / "trainers/three-check/games", ".wzgames")) {
      int64_t offset = 0;
      for (auto stored = ReadBatch(shard, 0); stored.ok();
           stored = ReadBatch(shard, offset += stored->bytes)) {
        games.insert(games.end(), stored->batch.games().begin(),
                     stored->batch.games().end());
      }
    }
    return games;
  }

  template <typename Test>
  static bool Eventually(Test test) {
    for (const Stopwatch waiting; waiting.Elapsed() < kPatience;
         absl::SleepFor(absl::Milliseconds(50))) {
      if (test()) return true;
    }
    return false;
  }

  const Path home_ = ScratchDirectory();
};

}  // namespace wildzero
