// Roles that wait for each other, lose their spool, or may write no more.
#include <csignal>

#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

using testing::Not;

class LostWorkTest : public ProgramTest {
 protected:
  std::unique_ptr<Subprocess> StartCoordinator(const std::string& flags = "") {
    auto coordinator =
        Shell(Command(absl::StrCat("coordinator three-check --run r --listen "
                                   "127.0.0.1:0 --address-file address ",
                                   flags, kSmall)) +
              "; echo exit $?");
    AddressOf(*coordinator);
    return coordinator;
  }
  std::unique_ptr<Subprocess> StartTrainer() const {
    return Start(
        "trainer --run r --threads 1 --coordinator @address --listen "
        "127.0.0.1:0");
  }

  // The limit is on each file. `ulimit` counts blocks of 512 bytes.
  std::string RunLimited(int kilobytes, std::string_view arguments) const {
    return Rest(*Shell(absl::StrCat("ulimit -f ", 2 * kilobytes, "; ",
                                    Command(arguments), "; echo exit $?")));
  }
  static testing::Matcher<std::string> TooLarge(const std::string& file) {
    return AllOf(HasSubstr(file), HasSubstr("File too large"),
                 EndsWith("exit 1"));
  }

  const std::string worker_ =
      "worker --threads 1 --coordinator @address --spool spool";
  const std::string train_ = absl::StrCat("train three-check --run r", kSmall);
};

TEST_F(LostWorkTest, ACoordinatorKeepsItsBudgetUntilTheOthersCome) {
  const auto coordinator = StartCoordinator("--time 0.4s");
  EXPECT_THAT(coordinator->ReadLine(kPatience).value(),
              HasSubstr("waiting for a trainer of three-check and a worker"));
  const auto trainer = StartTrainer();
  for (std::string line; !absl::StrContains(line, "waiting for a worker");)
    line = coordinator->ReadLine(kPatience).value();
  absl::SleepFor(absl::Seconds(1));
  EXPECT_EQ(RunDirectory(home_ / "r").ReadRecord()->seconds_trained(), 0);
  EXPECT_TRUE(RunDirectory(home_ / "r").ReadStatus()->live());
  const auto worker = Start(worker_);
  EXPECT_THAT(Rest(*coordinator), HasSubstr("exit "));
}

TEST_F(LostWorkTest, ABudgetThatBoughtNoTrainingIsAFailure) {
  const auto coordinator =
      StartCoordinator("--time 1s --set training.reuse=0.001");
  const auto trainer = StartTrainer();
  const auto worker = Start(worker_);
  EXPECT_THAT(Rest(*coordinator),
              AllOf(HasSubstr("was not trained"), EndsWith("exit 1")));
}

TEST_F(LostWorkTest, AWorkerWhoseSpoolIsRemovedGoesOnDelivering) {
  const auto coordinator = StartCoordinator();
  const auto trainer = StartTrainer();
  const auto worker = Start(worker_);
  ASSERT_TRUE(Eventually([&] { return !StoredGames("r").empty(); }));
  std::filesystem::rename(home_ / "spool", home_ / "bin");
  const size_t before = StoredGames("r").size();
  EXPECT_TRUE(
      Eventually([&] { return StoredGames("r").size() > before + 100; }));
  worker->Signal(SIGTERM);
  EXPECT_THAT(Rest(*worker), HasSubstr("was removed"));
}

TEST_F(LostWorkTest, AWorkerAtItsFileLimitDeliversWhatItHasAndFails) {
  const auto coordinator = StartCoordinator();
  const auto trainer = StartTrainer();
  EXPECT_THAT(RunLimited(1, worker_), TooLarge(".wzspool"));
  const size_t stored = StoredGames("r").size();
  EXPECT_GT(stored, 0);
  EXPECT_THAT(Run(worker_ + " --receipts /dev/full"),
              AllOf(HasSubstr("/dev/full"), EndsWith("exit 1")));
  EXPECT_THAT(ListDirectory(home_ / "spool", ".wzspool"), Not(IsEmpty()));
}

TEST_F(LostWorkTest, ARunAtItsFileLimitFailsAndResumesWhole) {
  EXPECT_THAT(RunLimited(0, train_), TooLarge("run.wzrun"));
  EXPECT_THAT(RunLimited(4, train_), TooLarge("catalogue.sqlite"));
  EXPECT_THAT(RunLimited(200, train_), TooLarge(".wzcheckpoint"));
  ASSERT_THAT(Run(train_ + " --positions 8000"), EndsWith("exit 0"));
  const size_t stored = StoredGames("r").size();
  const auto kilobytes = static_cast<int>(
      SizeOf(ShardPath(home_ / "r/trainers/three-check/games", 1)) >> 10);
  EXPECT_THAT(RunLimited(kilobytes + 1, train_), TooLarge(".wzgames"));
  EXPECT_THAT(ListDirectory(home_ / "r/spool", ".wzspool"), Not(IsEmpty()));
  EXPECT_GE(StoredGames("r").size(), stored);
  EXPECT_THAT(Run("verify --run r"), EndsWith("all sound.\nexit 0"));

  for (const std::string flag : {"--pgn", "--net", "--positions"}) {
    Write("old", "kept");
    EXPECT_THAT(RunLimited(1, "export three-check --run r " + flag + " old"),
                TooLarge("old"))
        << flag;
    EXPECT_EQ(Read("old"), "kept");
  }
}

TEST_F(LostWorkTest, ACoordinatorThatMayNotWriteANetFails) {
  const auto coordinator =
      Shell("ulimit -f 200; " +
            Command(absl::StrCat(
                "coordinator three-check --run r --listen 127.0.0.1:0 "
                "--address-file address --set rating.interval_seconds=1",
                kSmall)) +
            "; echo exit $?");
  const auto trainer = StartTrainer();
  const auto worker = Start(worker_);
  EXPECT_THAT(Rest(*coordinator), TooLarge(".wznet"));
}

TEST_F(LostWorkTest, OtherWritersReportTheFileLimit) {
  EXPECT_THAT(
      RunLimited(1,
                 "match chess random random --games 10 --nodes 1 --pgn g.pgn"),
      TooLarge("g.pgn"));
  EXPECT_THAT(RunLimited(0, "certs --output secrets localhost"),
              TooLarge("secrets"));
}

}  // namespace
}  // namespace wildzero
