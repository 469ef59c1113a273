// Training, playing and looking, on one machine.
#include <csignal>
#include <set>

#include "engine/util/checksum.h"
#include "tests/end_to_end/program_fixture.h"

namespace wildzero {
namespace {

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

TEST_F(ProgramTest, TrainsPlaysAndShowsFog) {
  EXPECT_THAT(Run(absl::StrCat("train fog --run r --lockstep --positions 2000",
                               kSmall)),
              EndsWith("exit 0"));
  EXPECT_THAT(Run("status --run r"), testing::Not(HasSubstr("Rejected")));
  EXPECT_THAT(Run("match fog r random --games 2 --nodes 8 --pgn games.pgn"),
              EndsWith("exit 0"));
  EXPECT_THAT(Run("replay games.pgn"),
              AllOf(HasSubstr("2: fog-of-war"), EndsWith("exit 0")));
  EXPECT_THAT(Run("show fog --moves 'e4 d5' --seat white"),
              AllOf(HasSubstr("FEN: 8/8/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQ - "),
                    HasSubstr("Fog: e3 a5 c5 f5 g5 b6 ")));
}

TEST_F(ProgramTest, ARunGrowsAWiderNetAndKeepsItsGames) {
  const std::string train = "train three-check --run r --lockstep --positions ";
  ASSERT_THAT(Run(absl::StrCat(train, 2000, kSmall)), EndsWith("exit 0"));
  const proto::TrainingCounts before = Status("r").counts();
  ASSERT_THAT(Run(train + "5000 --set net.width=128"), EndsWith("exit 0"));
  const proto::VariantStatus after = Status("r");
  EXPECT_EQ(after.nets(0).width(), 64);
  EXPECT_EQ(after.nets().rbegin()->width(), 128);
  EXPECT_THAT(after.counts().rejected_games(), testing::IsEmpty());
  // The old games were trained on a second time.
  EXPECT_GT(after.counts().steps(), 3 * before.steps());
  EXPECT_THAT(Run("verify --run r"), EndsWith("exit 0"));
  EXPECT_THAT(Run(train + "6000 --set net.width=64"),
              HasSubstr("can only grow wider"));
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
  EXPECT_THAT(Rest(*first), HasSubstr(" runs/three-check/coordinator/nets/"));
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

TEST_F(ProgramTest, PlaysBySeriesOfMoves) {
  EXPECT_THAT(Run("match progressive untrained random --games 2 --nodes 2000 "
                  "--option1 Search=alphabeta --json"),
              AllOf(HasSubstr("\"wins\": 2"), EndsWith("exit 0")));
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

TEST_F(ProgramTest, ShowExplainsAVariantButNotAPosition) {
  EXPECT_THAT(Run("show duck"), AllOf(HasSubstr("\nWhite to move, from 20: "),
                                      HasSubstr("\nWinning and drawing\n- ")));
  EXPECT_THAT(
      Run("show duck --moves e2e4,e4d5"),
      AllOf(HasSubstr("  5  . . . * ."), testing::Not(HasSubstr("Winning"))));
  EXPECT_THAT(Run("show bishop-and-knight"),
              HasSubstr("wildzero: the queen (Q) can never appear"));
  EXPECT_THAT(Run("show duck --file"),
              AllOf(HasSubstr("placement: DUCK"), HasSubstr("name: \"knight\""),
                    testing::Not(HasSubstr("FEN:"))));
  EXPECT_THAT(Run("show duck --file --json"), EndsWith("exit 2"));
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
