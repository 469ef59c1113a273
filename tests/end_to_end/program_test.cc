// The program as users run it, in processes of its own.
#include <csignal>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "engine/util/checksum.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "selfplay/arena/subprocess.h"
#include "tests/support/helpers.h"
#include "trainer/store/run_directory.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::EndsWith;

// Only a hang takes this long, even under a sanitizer.
constexpr absl::Duration kPatience = absl::Minutes(2);
constexpr std::string_view kSmall =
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
    const Path shard = ShardPath(home_ / run / "trainers/three-check/games", 1);
    int64_t offset = 0;
    for (auto stored = ReadBatch(shard, 0); stored.ok();
         stored = ReadBatch(shard, offset += stored->bytes)) {
      games.insert(games.end(), stored->batch.games().begin(),
                   stored->batch.games().end());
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

TEST_F(ProgramTest, TrainsPlaysAndReplaysTeamsCardsAndSecrets) {
  EXPECT_THAT(Run(absl::StrCat("train bughouse kriegspiel delirious --run r "
                               "--lockstep --positions 3000",
                               kSmall)),
              EndsWith("exit 0"));
  EXPECT_THAT(Run("status --run r"), testing::Not(HasSubstr("Rejected")));
  for (const std::string variant : {"bughouse", "kriegspiel", "delirious"}) {
    EXPECT_THAT(
        Run("match " + variant +
            " r random --games 2 --nodes 8 --max-plies 40 --pgn games.pgn"),
        AllOf(HasSubstr("%) hit the move cap"), EndsWith("exit 0")));
  }
  EXPECT_THAT(Run("replay games.pgn"),
              AllOf(HasSubstr("2: bughouse"), HasSubstr("4: kriegspiel"),
                    HasSubstr("6: delirious-bughouse"), EndsWith("exit 0")));
  EXPECT_THAT(
      Run("show w16 --moves 'e4 d5' --seat white --json"),
      AllOf(HasSubstr(R"("fen": "8/8/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQ - )"),
            HasSubstr(R"("umpire": "1 pawn try")")));
}

TEST_F(ProgramTest, ThreeProcessesPlayLearnAndSurviveAKill) {
  const auto coordinator =
      Start(absl::StrCat("coordinator three-check --run c --listen 127.0.0.1:0"
                         " --set rating.interval_seconds=1",
                         kSmall));
  const std::string at = " --coordinator " + AddressOf(*coordinator);
  const auto worker = Start("worker --spool w --threads 1" + at);
  auto trainer = Start("trainer --run t --listen 127.0.0.1:0" + at);

  // The first games name the first net; later ones name one that training made.
  ASSERT_TRUE(Eventually([&] { return Status("t").counts().steps() > 0; }));
  ASSERT_TRUE(Eventually([&] {
    return StoredGames("t").back().net() != StoredGames("t").front().net();
  }));
  ASSERT_TRUE(Eventually([&] {
    return Status("c").nets_size() > 0 && Status("c").nets(0).has_match();
  }));
  EXPECT_THAT(Run("status --json" + at),
              AllOf(HasSubstr("\"workers\": 1"), EndsWith("exit 0")));

  const int64_t acknowledged = Status("t").counts().games();
  trainer->Signal(SIGKILL);
  Rest(*trainer);
  EXPECT_GE(std::ssize(StoredGames("t")), acknowledged);
  const size_t before = StoredGames("t").size();
  trainer = Start("trainer --run t --listen 127.0.0.1:0" + at);
  ASSERT_TRUE(
      Eventually([&] { return StoredGames("t").size() > before + 20; }));
  std::set<uint64_t> ids;
  for (const proto::GameRecord& game : StoredGames("t"))
    EXPECT_TRUE(ids.insert(game.id()).second);
}

TEST_F(ProgramTest, AWrongTokenIsTurnedAway) {
  ASSERT_OK(WriteFileAtomically(home_ / "token", "secret\r\n"));
  const auto coordinator = Start(
      "coordinator chess --run c --listen 127.0.0.1:0 --token-file token");
  const std::string at = " --coordinator " + AddressOf(*coordinator);
  EXPECT_THAT(Run("worker --spool w" + at),
              AllOf(HasSubstr("token is wrong"), EndsWith("exit 1")));
  EXPECT_THAT(Run("status --token-file token" + at), EndsWith("exit 0"));
}

TEST_F(ProgramTest, CtrlCStopsCleanlyAndTheSameCommandResumes) {
  const std::string train = absl::StrCat("train 3check", kSmall);
  const auto first = Start(train);
  ASSERT_TRUE(Eventually(
      [&] { return Status("runs/three-check").counts().steps() > 0; }));
  EXPECT_THAT(Run(train), AllOf(HasSubstr("in use"), EndsWith("exit 1")));
  first->Signal(SIGINT);
  EXPECT_THAT(Rest(*first), HasSubstr("The best net is runs/three-check/"));
  const proto::TrainingCounts stopped = Status("runs/three-check").counts();

  EXPECT_THAT(
      Run(absl::StrCat(train, " --positions ", stopped.positions() + 1000)),
      EndsWith("exit 0"));
  const proto::TrainingCounts resumed = Status("runs/three-check").counts();
  EXPECT_GE(resumed.positions(), stopped.positions() + 1000);
  EXPECT_GT(resumed.steps(), stopped.steps());
  EXPECT_THAT(
      Run("match w25 runs/three-check random --games 2 --nodes 20 --pgn m.pgn"),
      EndsWith("exit 0"));
  EXPECT_THAT(
      Run("replay m.pgn --json"),
      AllOf(HasSubstr("\"variant\": \"three-check\""), EndsWith("exit 0")));
  EXPECT_THAT(
      Run("match atomic runs/three-check random --games 2 --nodes 20"),
      AllOf(HasSubstr("none for the rules of atomic"), EndsWith("exit 1")));
}

TEST_F(ProgramTest, LockstepRepeatsExactly) {
  const auto hash = [&](const std::string& run, const std::string& flags) {
    EXPECT_THAT(
        Run(absl::StrCat("train dice --lockstep --positions 2000 --run ", run,
                         flags, kSmall)),
        EndsWith("exit 0"));
    return Sha256(
        ReadFile(RunDirectory(home_ / run).BestNet(*Load("dice")).value(),
                 kMaxNetBytes)
            .value());
  };
  const std::string first = hash("a", " --seed 5 --threads 2");
  EXPECT_EQ(hash("b", " --seed 5 --threads 1"), first);
  EXPECT_NE(hash("c", " --seed 6"), first);
}

TEST_F(ProgramTest, StoredFormatsOfVersionOneStillOpen) {
  const Path formats = std::filesystem::absolute("tests/data/formats");
  Rest(*Shell("cp -RL " + ShellWord(formats.string()) +
              "/. . && chmod -R u+w ."));
  const proto::TrainingCounts stored = Status("run-1").counts();
  EXPECT_THAT(Run(absl::StrCat("train tiny.textproto --run run-1 --positions ",
                               stored.positions() + 500)),
              AllOf(HasSubstr("resuming"), EndsWith("exit 0")));
  EXPECT_GT(Status("run-1").counts().games(), stored.games());
  EXPECT_GT(stored.steps(), 0);
  EXPECT_THAT(Run("match tiny.textproto run-1/coordinator/nets/tiny-0001.wznet "
                  "random --games 2 --nodes 9"),
              EndsWith("exit 0"));
}

TEST_F(ProgramTest, PrintsTheAgreedJson) {
  EXPECT_THAT(
      Run("show dice --moves 'roll:2' --json"),
      AllOf(HasSubstr("\"actor\": \"white\""), HasSubstr("\"g1f3\": \"Nf3\""),
            HasSubstr("\"result\": \"*\"")));
  EXPECT_THAT(Run("perft chess --depth 3 --json"),
              testing::StartsWith("{\"nodes\": 8902, \"seconds\": "));
  EXPECT_THAT(
      Run("variants --json"),
      HasSubstr(
          "{\"name\": \"three-check\", \"aliases\": [\"w25\", \"3check\"]"));
  EXPECT_THAT(Run("bench --width 64 --time 0.1s --json"),
              testing::ContainsRegex("\"simulations_per_second\": [1-9][0-9]*, "
                                     "\"train_samples_per_second\": [1-9]"));
}

TEST_F(ProgramTest, BadInputGetsOneMessageAndMakesNothing) {
  EXPECT_EQ(
      Run("train atomik"),
      "wildzero: unknown variant 'atomik'; did you mean 'atomic'?\nexit 1");
  EXPECT_EQ(Run("train chess --set net.widht=64"),
            "wildzero: unknown setting 'net.widht'; did you mean "
            "'net.width'?\nexit 1");
  EXPECT_THAT(Run("train chess --time soon"),
              AllOf(HasSubstr("90s, 5m or 2h"), EndsWith("exit 2")));
  EXPECT_THAT(Run("show chess --jsno"),
              AllOf(HasSubstr("did you mean '--json'?"), EndsWith("exit 2")));
  EXPECT_THAT(Run("show chess --moves 'e4 e4'"),
              AllOf(HasSubstr("move 2: 'e4'"), EndsWith("exit 1")));
  EXPECT_THAT(Run("trian"),
              AllOf(HasSubstr("did you mean 'train'?"), EndsWith("exit 2")));
  EXPECT_THAT(ListDirectory(home_), IsEmpty());
}

}  // namespace
}  // namespace wildzero
