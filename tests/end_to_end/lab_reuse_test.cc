// The lab reuses only what was made alike, and reports what it really did.
#include "absl/strings/numbers.h"
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

using testing::ContainsRegex;
using testing::Not;

class LabReuseTest : public ProgramTest {
 protected:
  // Without warnings and progress.
  std::string Output(std::string_view arguments) const {
    return Rest(*Shell(Command(arguments) + " 2>/dev/null"));
  }
  std::string Balance(std::string_view arguments) const {
    return Run(absl::StrCat("balance ", arguments,
                            " --games 10 --nodes 4 --threads 1 --seeds 1",
                            kSmall));
  }
  void Train(std::string_view arguments) const {
    ASSERT_THAT(Run(absl::StrCat("train ", arguments,
                                 " --lockstep --positions 300", kSmall)),
                EndsWith("exit 0"));
  }

  proto::RunRecord Record(const Path& run) const {
    return RunDirectory(home_ / run).ReadRecord().value();
  }
  // As if the run had kept its last net at each of these times.
  void PretendNetsAt(const Path& run, const std::vector<double>& times) const {
    const RunDirectory directory(home_ / run);
    proto::RunRecord record = Record(run);
    proto::VariantRecord& stored = *record.mutable_variants(0);
    const std::string name = stored.variant().name();
    const proto::KeptNet last = *stored.nets().rbegin();
    const std::string bytes = Read(directory.NetFile(name, stored.nets_size()));
    stored.clear_nets();
    for (const double seconds : times) {
      (*stored.add_nets() = last).set_seconds_trained(seconds);
      Write(directory.NetFile(name, stored.nets_size()), bytes);
    }
    stored.set_best(stored.nets_size());
    ASSERT_OK(directory.WriteRecord(record));
  }
  // The runs under the lab/ of `run`.
  std::vector<Path> RunsUnder(const Path& run) const {
    std::vector<Path> runs = ListDirectory(home_ / run / "lab");
    std::erase_if(
        runs, [](const Path& path) { return !RunDirectory(path).HasRecord(); });
    return runs;
  }

  // The hash of the first net in a report.
  static std::string NetIn(const std::string& report) {
    const size_t file = report.find(".wznet (");
    EXPECT_NE(file, std::string::npos) << report;
    return report.substr(file + 8, 12);
  }
  static std::string Fault(const std::string& name) {
    return ReadFile("tests/data/faults/" + name, 1 << 20).value();
  }
};

TEST_F(LabReuseTest, AnEditedStartGoesOnFromTheOldWeights) {
  Write("v.textproto", "parent: 'three-check'");
  Train("v.textproto --run r");
  const std::string before = Read("r/coordinator/run.wzrun");
  Write("v.textproto", Fault("edited-start.textproto"));
  const std::string balance = "v.textproto --lockstep --positions 300 --run ";
  const std::string fresh = NetIn(Balance(balance + "fresh --init r"));
  EXPECT_EQ(NetIn(Balance(balance + "r")), fresh);
  EXPECT_NE(NetIn(Balance(balance + "scratch")), fresh);
  EXPECT_THAT(Run("train v.textproto --run r --positions 400"),
              AllOf(HasSubstr("made for another start"), EndsWith("exit 1")));
  EXPECT_EQ(Read("r/coordinator/run.wzrun"), before);

  // A run whose record names a start that its games did not have.
  proto::RunRecord record = Record("r");
  *record.mutable_variants(0)->mutable_variant() =
      Record("fresh").variants(0).variant();
  ASSERT_OK(RunDirectory(home_ / "r").WriteRecord(record));
  EXPECT_EQ(NetIn(Balance(balance + "r")), fresh);

  // The next edit goes on from the last, and not from the first.
  Write("v.textproto", "parent: 'three-check' win { checks: 2 }");
  EXPECT_THAT(Balance(balance + "r"), HasSubstr("from net " + fresh));
}

TEST_F(LabReuseTest, AGrownNetIsBegunFromAtItsWidth) {
  Write("v.textproto", "parent: 'three-check'");
  Train(
      "v.textproto --run r --set net.grow_positions=1 --set net.max_width=128");
  PretendNetsAt("r", {100000});
  const std::string balance =
      "balance v.textproto --run r --games 10 --nodes 4 --threads 1 --lockstep "
      "--positions 300 --time 10m --seeds ";
  const std::string grown = NetIn(Run(balance + "2"));
  EXPECT_EQ(Record("r/lab/seed-2").config().net().width(), 128);
  EXPECT_THAT(Record("r/lab/seed-2").variants(0).initial_net(),
              testing::StartsWith(grown));

  Write("v.textproto", "parent: 'three-check' win { checks: 2 }");
  EXPECT_THAT(Run(balance + "1"), HasSubstr("from net " + grown));
}

TEST_F(LabReuseTest, OtherSettingsOrAnotherFirstNetTrainAnotherNet) {
  Train("three-check --run r");
  const std::string before = Read("r/coordinator/run.wzrun");
  const std::string balance = "three-check --lockstep --positions 300 --run ";
  const std::string own = NetIn(Balance(balance + "r"));
  for (const auto& [run, change] :
       {std::pair{"set", " --set training.reuse=7"}, {"init", " --init r"}}) {
    const std::string fresh = NetIn(Balance(balance + run + change));
    EXPECT_NE(fresh, own) << change;
    EXPECT_EQ(NetIn(Balance(balance + "r" + change)), fresh) << change;
  }
  EXPECT_EQ(NetIn(Balance(balance + "r --set search.exploration=2")), own);
  EXPECT_EQ(Read("r/coordinator/run.wzrun"), before);
  // The settings of the net are given, whether or not they were asked for.
  EXPECT_THAT(
      Run("balance three-check --run set --games 10 --nodes 4 --seeds 1"),
      HasSubstr("reuse:7"));
}

TEST_F(LabReuseTest, ALargerBudgetTrainsOnAndTheSameOneDoesNot) {
  Train("three-check --run r");
  Balance("three-check --run r --positions 3000");
  EXPECT_GE(Status("r").counts().positions(), 3000);
  Balance("three-check --run r --positions 3000");
  EXPECT_EQ(Record("r").starts(), 2);

  // Training has 40% of the time.
  PretendNetsAt("r", {4});
  EXPECT_THAT(Balance("three-check --run r --time 10s"),
              AllOf(HasSubstr("after 4 s"), Not(HasSubstr("within 10s"))));
  EXPECT_EQ(Record("r").starts(), 2);
  Balance("three-check --run r --time 17s");
  EXPECT_EQ(Record("r").starts(), 3);
}

TEST_F(LabReuseTest, AHalfTimeRowNeedsANetFromHalfWay) {
  Train("three-check --run r");
  for (const std::vector<double>& times :
       {std::vector{26.0}, std::vector{25.0, 26.0}}) {
    PretendNetsAt("r", times);
    EXPECT_THAT(Balance("three-check --run r --csv r.csv"),
                AllOf(Not(HasSubstr("half-time")), HasSubstr("NOT SETTLED")));
    EXPECT_THAT(Read("r.csv"), Not(HasSubstr("half_time")));
  }
  // Ten games agree with anything.
  PretendNetsAt("r", {25, 50});
  EXPECT_THAT(
      Balance("three-check --run r"),
      AllOf(HasSubstr("1 nodes, half-time net"), HasSubstr("NOT SETTLED")));
}

TEST_F(LabReuseTest, OnlyTheGamesThatWerePlayedAreCounted) {
  Train("three-check --run r");
  PretendNetsAt("r", {100});
  EXPECT_THAT(
      Run("balance three-check --run r --games 100000 --nodes 20 --time 1s"),
      AllOf(Not(HasSubstr("100000 games")), HasSubstr("Time allowed only"),
            EndsWith("exit 0")));
}

TEST_F(LabReuseTest, EachVariantHasItsOwnSecondOpinion) {
  Train("three-check atomic --run r");
  EXPECT_THAT(Balance("three-check atomic --run r --player r"),
              EndsWith("exit 0"));
}

TEST_F(LabReuseTest, TuningStatesTheTrainingThatItDid) {
  Write("v.textproto", "parent: 'three-check'");
  const std::string tune = absl::StrCat(
      "tune training v.textproto --run r --time 1h --games 2 --nodes 2 --try "
      "training.reuse=1,2 --seeds 2 --json",
      kSmall, " --positions ");
  const Stopwatch clock;
  const std::string json = Output(tune + "200");
  const size_t start = json.find("\"seconds\": ") + 11;
  double seconds = 0;
  ASSERT_TRUE(absl::SimpleAtod(
      json.substr(start, json.find(',', start) - start), &seconds))
      << json;
  EXPECT_GT(seconds, 0);
  EXPECT_LT(seconds, clock.Seconds());

  Output(tune + "200");
  EXPECT_EQ(RunsUnder("r").size(), 4);
  Output(tune + "300");
  EXPECT_EQ(RunsUnder("r").size(), 8);
  Write("v.textproto", Fault("edited-start.textproto"));
  Output(tune + "300");
  EXPECT_EQ(RunsUnder("r").size(), 12);
}

TEST_F(LabReuseTest, CandidateRulesAreTrainedAgainFromANewParent) {
  const std::string tune = absl::StrCat(
      "tune rules three-check --run r --games 2 --nodes 2 --try "
      "white.win.checks=2,4",
      kSmall, " --positions ");
  EXPECT_THAT(Run(tune + "200"), EndsWith("exit 0"));
  EXPECT_THAT(Run(tune + "2000"), EndsWith("exit 0"));
  EXPECT_GE(Status("r").counts().positions(), 2000);
  // Each time, two candidates and two finalists.
  EXPECT_EQ(RunsUnder("r").size(), 8);
}

TEST_F(LabReuseTest, ASettingThatNoGameUsesIsNotTuned) {
  EXPECT_THAT(Run("tune search atomic --net untrained --games 2 --nodes 2 "
                  "--try reduction=0.1,1"),
              AllOf(HasSubstr("does not use reduction"), EndsWith("exit 1")));
}

TEST_F(LabReuseTest, ForfeitsAreReportedAndAnEnginesGamesAreNotReused) {
  Write("inner.sh", Fault("crashing-engine.sh"));
  Write("outer.sh", "exec bash inner.sh");
  const std::string tournament =
      "tournament atomic random 'uci:bash outer.sh' --games 4 --nodes 1";
  EXPECT_THAT(Run(tournament),
              AllOf(HasSubstr("uci:bash outer.sh forfeited 4 of 4 games"),
                    HasSubstr("the program has ended"),
                    Not(HasSubstr("random forfeited"))));
  EXPECT_THAT(Output(tournament + " --json"),
              ContainsRegex(R"("forfeits": 0.*"forfeits": 4)"));
  EXPECT_THAT(
      Balance("atomic --positions 200 --player 'uci:bash outer.sh'"),
      AllOf(HasSubstr("forfeited 10 of 10"), Not(HasSubstr("DISAGREEMENT"))));

  // Only a file that the command does not name changes.
  Write("inner.sh",
        "tee heard | " +
            ShellWord(std::filesystem::absolute("tools/engine/wildzero-engine")
                          .string()));
  EXPECT_THAT(Run(tournament),
              AllOf(Not(HasSubstr("forfeit")), EndsWith("exit 0")));
  EXPECT_THAT(Read("heard"), HasSubstr("go nodes"));
  RemoveFile(home_ / "heard");
  Run(tournament);
  EXPECT_THAT(Read("heard"), HasSubstr("go nodes"));
}

TEST_F(LabReuseTest, AnotherBuildPlaysItsOwnGames) {
  const std::string tournament =
      "tournament atomic untrained random --games 2 --nodes 2 --run r";
  Run(tournament);
  Run(tournament);
  EXPECT_EQ(ListDirectory(home_ / "r/lab/games").size(), 1);
  std::filesystem::copy_file("tools/cli/wildzero", home_ / "other");
  EXPECT_THAT(Rest(*Shell("chmod u+w other; echo >>other; ./other " +
                          tournament + " 2>&1; echo exit $?")),
              EndsWith("exit 0"));
  EXPECT_EQ(ListDirectory(home_ / "r/lab/games").size(), 2);
}

TEST_F(LabReuseTest, ATournamentWarnsOfRepeatedOpenings) {
  Write("b.epd", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n");
  const std::string tournament =
      "tournament atomic untrained random --book b.epd --nodes 2 --games ";
  EXPECT_THAT(Run(tournament + "2"),
              AllOf(Not(HasSubstr("repeat")), EndsWith("exit 0")));
  EXPECT_THAT(Run(tournament + "4"), HasSubstr("openings will repeat"));
}

}  // namespace
}  // namespace wildzero
