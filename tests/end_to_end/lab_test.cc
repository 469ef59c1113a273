// The lab's commands, as a designer runs them.
#include <csignal>

#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

using testing::ContainsRegex;
using testing::Not;

class LabTest : public ProgramTest {
 protected:
  // Without the progress.
  std::string LastLine(std::string_view arguments) const {
    return Rest(*Shell(Command(arguments) + " | tail -n 1"));
  }
};

// Whoever moves first walks to the hill in two steps, and cannot be stopped.
TEST_F(LabTest, APlantedWinIsFlaggedForWhoeverMovesFirst) {
  for (const std::string side : {"w", "b"}) {
    Write(side + ".textproto",
          absl::StrCat(
              "name: 'race-", side,
              "' parent: 'king-of-the-hill' start { fen: '8/p6k/8/8/8/8/P6K/8 ",
              side, " - - 0 1' } win { king_reaches: ['h4', 'h5'] }"));
  }
  const std::string balance = absl::StrCat(
      "balance w.textproto b.textproto --run r --positions 1000 --games 20 "
      "--nodes 3200 --seeds 10 --lockstep",
      kSmall);
  const std::string json =
      LastLine(balance + " --json --report r.html --csv r.csv --pgn r.pgn");
  const size_t black = json.find("\"race-b\"");
  ASSERT_NE(black, std::string::npos) << json;
  EXPECT_THAT(json.substr(0, black),
              AllOf(ContainsRegex(R"("forced_win": ?"white")"),
                    ContainsRegex(R"("white_score": ?\{"value": ?1\.0,)")));
  EXPECT_THAT(json.substr(black),
              AllOf(ContainsRegex(R"("forced_win": ?"black")"),
                    ContainsRegex(R"("white_score": ?\{"value": ?0\.0,)")));
  EXPECT_THAT(Read("r.csv"), HasSubstr("race-b,difference,white_score,-1,"));
  EXPECT_THAT(json.substr(black),
              HasSubstr("White's score is 100 points lower"));
  EXPECT_THAT(Read("r.html"), AllOf(HasSubstr("FORCED WIN"), HasSubstr("<svg"),
                                    Not(HasSubstr("http"))));
  EXPECT_EQ(LastLine(balance + " --json"), json);
  EXPECT_THAT(
      Rest(*Shell(Command(balance) + " 2>/dev/null")),
      HasSubstr("race-w\n  White wins by force from the start, beginning K"));
  EXPECT_EQ(Rest(*Shell("grep -c 'Result \"0-1' r.pgn")), "20");
}

TEST_F(LabTest, SolveProvesWhatItCanAndSaysWhenItCannot) {
  const auto solve = [&](const std::string& arguments) {
    return Rest(*Shell("export XDG_CACHE_HOME=$PWD; " +
                       Command("solve --memory 64 " + arguments) +
                       "; echo exit $?"));
  };
  EXPECT_THAT(solve("chess --json --fen '6k1/5ppp/8/8/8/8/8/R3K3 w'"),
              AllOf(ContainsRegex(R"("result": ?"white")"),
                    ContainsRegex(R"("best": ?"a1a8")"), EndsWith("exit 0")));
  EXPECT_THAT(solve("chess --fen '8/4k3/8/4K3/4P3/8/8/8 w'"),
              HasSubstr("A draw"));
  EXPECT_THAT(
      solve("chess --json --time 100ms"),
      AllOf(ContainsRegex(R"("result": ?"unknown")"), EndsWith("exit 0")));
  EXPECT_THAT(solve("dice"),
              AllOf(HasSubstr("cannot be solved"), EndsWith("exit 1")));
  EXPECT_THAT(solve("empty-board"), EndsWith("exit 1"));
}

// Without search a raw net repeats its moves, but random moves soon give three
// checks.
TEST_F(LabTest, AnotherPlayersDisagreementIsFlagged) {
  EXPECT_THAT(
      Run(absl::StrCat("balance three-check --lockstep --positions 1000 "
                       "--games 200 --nodes 1 --seeds 2 --player random",
                       kSmall)),
      AllOf(HasSubstr("DISAGREEMENT: random gives Draws"), EndsWith("exit 0")));
}

TEST_F(LabTest, WorkersPlayTheSameGamesAsTheLab) {
  ASSERT_THAT(
      Run(absl::StrCat("train three-check --run net --positions 1000", kSmall)),
      EndsWith("exit 0"));
  const std::string tournament =
      "tournament three-check net untrained --games 30 --nodes 16 --json "
      "--run ";
  const std::string here = LastLine(tournament + "here");
  EXPECT_THAT(here, ContainsRegex(R"("games": ?30)"));
  const auto coordinator =
      Start("coordinator chess --run c --listen 127.0.0.1:0");
  const std::string at = " --coordinator " + AddressOf(*coordinator);
  const auto worker = Start("worker --spool w --threads 1" + at);
  EXPECT_EQ(LastLine(tournament + "there" + at), here);
  // With no worker left, only the kept games can answer.
  worker->Signal(SIGTERM);
  Rest(*worker);
  EXPECT_EQ(LastLine(tournament + "there" + at), here);
}

// Without a worker it would wait for ever, so the games are the worker's.
TEST_F(LabTest, WorkersTrainTheSameNetAsTheLab) {
  const std::string balance = absl::StrCat(
      "balance three-check --lockstep --positions 1500 --games 10 --nodes 4",
      kSmall, " --seeds 2 --run ");
  ASSERT_THAT(Run(balance + "here"), EndsWith("exit 0"));
  const auto coordinator =
      Start("coordinator chess --run c --listen 127.0.0.1:0");
  const std::string at = " --coordinator " + AddressOf(*coordinator);
  const auto lab = Start(balance + "there" + at);
  ASSERT_TRUE(Eventually([&] { return Exists(home_ / "there/tensorboard"); }));
  EXPECT_EQ(Status("there").counts().games(), 0);
  const auto worker = Start("worker --spool w --threads 1" + at);
  EXPECT_THAT(Rest(*lab), HasSubstr("White's score"));
  EXPECT_EQ(Status("there").nets().rbegin()->hash(),
            Status("here").nets().rbegin()->hash());
}

TEST_F(LabTest, SeedsShufflesHandsAndAnOutsideEngineAreReported) {
  Write(
      "v.textproto",
      "name: 'shuffled-house' parent: 'crazyhouse' start { shuffle: FISCHER }");
  const std::string engine =
      std::filesystem::absolute("tools/engine/wildzero-engine");
  const std::string json =
      LastLine(absl::StrCat("balance v.textproto --positions 600 --games 40 "
                            "--nodes 8 --seeds 2 --movetime 1 --json --player ",
                            ShellWord("uci:" + engine), kSmall));
  EXPECT_THAT(
      json, AllOf(HasSubstr("seed-2"), Not(HasSubstr("seed-3")),
                  HasSubstr("\"second_opinion\""), HasSubstr("\"hand_values\""),
                  HasSubstr("\"starts\""), Not(HasSubstr("forfeited"))));
}

// Another build played them, so they are not reused until they are given the
// name that this build's games have.
TEST_F(LabTest, StoredGamesOfVersionOneAreStillRead) {
  const Path formats = std::filesystem::absolute("tests/data/formats");
  Rest(*Shell("cp -RL " + ShellWord(formats.string()) +
              "/. . && chmod -R u+w ."));
  const std::vector<Path> old = ListDirectory(home_ / "lab-1/lab/games");
  ASSERT_EQ(old.size(), 1);
  const std::string tournament =
      "tournament tiny.textproto untrained random --games 10 --nodes 8 --run "
      "lab-1";
  EXPECT_THAT(Run(tournament), EndsWith("exit 0"));
  std::vector<Path> added = ListDirectory(home_ / "lab-1/lab/games");
  ASSERT_EQ(std::erase(added, old[0]), 1);
  ASSERT_EQ(added.size(), 1);
  std::filesystem::rename(old[0], added[0]);
  const auto written = std::filesystem::last_write_time(added[0]);
  EXPECT_THAT(Run(tournament), EndsWith("exit 0"));
  EXPECT_EQ(ListDirectory(home_ / "lab-1/lab/games"), added);
  EXPECT_EQ(std::filesystem::last_write_time(added[0]), written);
}

TEST_F(LabTest, ABookFeedsAnalysisAndMatches) {
  EXPECT_THAT(Run("book atomic --output b.epd --count 6 --nodes 20"),
              EndsWith("exit 0"));
  EXPECT_EQ(Rest(*Shell("sort -u b.epd | wc -l")), "6");
  EXPECT_EQ(
      Rest(*Shell(Command("analyse atomic --epd b.epd --nodes 20 --json") +
                  " | grep -c policy")),
      "6");
  EXPECT_THAT(
      Run("match atomic random random --games 4 --nodes 1 --book b.epd"),
      EndsWith("exit 0"));
  EXPECT_THAT(LastLine("analyse chess --fen '6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 "
                       "1' --nodes 200 --json"),
              ContainsRegex(R"("best": ?"a1a8")"));
  EXPECT_THAT(Run("book atomic --output nowhere/b.epd"),
              AllOf(HasSubstr("cannot write"), EndsWith("exit 1")));
}

TEST_F(LabTest, WhatTuningWritesLoads) {
  EXPECT_THAT(Run("tune search three-check --net untrained --games 80 --nodes "
                  "4 --output s.textproto"),
              EndsWith("exit 0"));
  EXPECT_THAT(Run("analyse three-check --config s.textproto --nodes 10"),
              EndsWith("exit 0"));
  EXPECT_THAT(Run("tune search three-check --try explorashun"),
              AllOf(HasSubstr("exploration"), EndsWith("exit 1")));

  const std::string brief = absl::StrCat(
      " three-check --positions 600 --games 60 --nodes 40", kSmall);
  EXPECT_THAT(Run("tune training" + brief +
                  " --try training.reuse=1,2 --output t.textproto"),
              EndsWith("exit 0"));
  EXPECT_THAT(Run("tune training atomic --try training.reuse=1"),
              AllOf(HasSubstr("two values or more"), EndsWith("exit 1")));
  EXPECT_THAT(Read("t.textproto"), HasSubstr("reuse"));
  EXPECT_THAT(Run("tune rules" + brief +
                  " --try white.win.checks=1,9 --try black.win.checks=1 "
                  "--white-score 0 --draw-weight 0 "
                  "--output v.textproto"),
              EndsWith("exit 0"));
  EXPECT_THAT(Read("v.textproto"), AllOf(HasSubstr("checks: 9"),
                                         HasSubstr("parent: \"three-check\""),
                                         Not(HasSubstr("pieces"))));
  EXPECT_THAT(Run("train v.textproto --config t.textproto --positions 300"),
              EndsWith("exit 0"));
}

TEST_F(LabTest, TunedRulesAreWrittenOnlyIfTheyAreBetter) {
  ASSERT_OK(MakeDirectories(home_ / "out"));
  Write("odds.textproto", "parent: 'three-check' white { win { checks: 1 } }");
  const std::string tune = absl::StrCat(
      "tune rules odds.textproto --positions 600 --nodes 16 --output "
      "out/v.textproto",
      kSmall);
  // Two games show nothing, whatever it proposes.
  EXPECT_THAT(Run(tune + " --games 2"),
              AllOf(HasSubstr("begins on"), HasSubstr("Wrote nothing"),
                    EndsWith("exit 0")));
  EXPECT_FALSE(Exists(home_ / "out/v.textproto"));
  EXPECT_THAT(
      Run(tune + " --games 90 --white-score 0 --try white.win.checks=8,9"),
      EndsWith("exit 0"));
  EXPECT_THAT(Read("out/v.textproto"),
              HasSubstr("parent: \"../odds.textproto\""));
  EXPECT_THAT(Run("show out/v.textproto"), EndsWith("exit 0"));
}

}  // namespace
}  // namespace wildzero
