#include <nlohmann/json.hpp>

#include "absl/strings/str_split.h"
#include "absl/time/clock.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/variants/start.h"
#include "tests/support/helpers.h"
#include "tools/web/metrics.h"
#include "tools/web/site.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;
using Fields = std::multimap<std::string, std::string>;

constexpr std::string_view kQuietBoard = "4k3/8/8/8/8/8/P7/4K3[] w - - 0 1";

std::unique_ptr<BrowserGame> GameAt(const std::string& variant,
                                    std::string_view fen = "",
                                    std::string_view moves = "",
                                    proto::SavedGame record = {}) {
  const Playthrough play = Play(Load(variant), fen, moves);
  record.set_start_fen(play.start_fen());
  const std::unique_ptr<Game> game = play.start().Clone();
  for (const Action action : play.actions()) {
    record.add_actions(CoordinateText(*game, action));
    game->Apply(action);
  }
  return BrowserGame::Open(Load(variant), record, {}).value();
}

std::string StateAt(const std::string& variant, std::string_view fen = "",
                    std::string_view moves = "") {
  return JsonText(GameAt(variant, fen, moves)->State());
}

std::string TwoBoards(std::string_view first, std::string_view turn) {
  return absl::StrCat(first, " | ", kQuietBoard, " ", turn);
}

// Each text that the key has, anywhere in the JSON.
std::vector<std::string> TextsOf(const std::string& json,
                                 std::string_view key) {
  std::vector<std::string> texts =
      absl::StrSplit(json, absl::StrCat("\"", key, "\": \""));
  texts.erase(texts.begin());
  for (std::string& text : texts) text.resize(text.find('"'));
  return texts;
}

TEST(BrowserGameTest, GamesThatDifferOnlyInSecretsLookTheSame) {
  const auto one = GameAt("kriegspiel", "", "e4 a6 d3 Nf6");
  const auto other = GameAt("kriegspiel", "", "e4 h5 d3 b6");
  EXPECT_EQ(JsonText(one->State()), JsonText(other->State()));
  // Only one has a pawn on h5, but no error says so.
  for (const char* text : {"e4e6", "Nd4", "Qxh6", "exd5"})
    EXPECT_EQ(one->Move(text), other->Move(text));
  EXPECT_THAT(ErrorOf(one->Pgn()), HasSubstr("hidden"));
  one->Resign();
  EXPECT_THAT(one->Pgn().value(), HasSubstr("Nf6 {You resigned.} 0-1"));
  EXPECT_THAT(JsonText(one->State()), HasSubstr("rnbqkb1r"));
  EXPECT_THAT(ErrorOf(one->Undo()), HasSubstr("have been shown"));
}

TEST(BrowserGameTest, GamesThatDifferOnlyInTheFogLookTheSame) {
  const auto one = GameAt("fog", "", "d3 a6 Nc3 b6 a3 c6");
  const auto other = GameAt("fog", "", "d3 Nf6 Nc3 Rg8 a3 e6");
  EXPECT_EQ(JsonText(one->State()), JsonText(other->State()));
  for (const char* text : {"e2e5", "Nd4", "Nxd7"})
    EXPECT_EQ(one->Move(text), other->Move(text));
  EXPECT_THAT(JsonText(one->State()),
              AllOf(HasSubstr(R"("fog": [)"), Not(HasSubstr("umpire"))));
  EXPECT_THAT(ErrorOf(one->Pgn()), HasSubstr("hidden"));
  one->Resign();
  EXPECT_THAT(JsonText(one->State()), Not(HasSubstr(R"("fog": [)")));
}

TEST(BrowserGameTest, ACaptorInTheFogIsNotNamed) {
  const std::string state =
      StateAt("fog", "3r3k/b7/8/8/3N4/8/8/K7 b - - 0 40", "Rxd4");
  EXPECT_EQ(state, StateAt("fog", "3r3k/b7/8/8/3N4/8/8/K7 b - - 0 40", "Bxd4"));
  EXPECT_THAT(TextsOf(state, "words"),
              ElementsAre("Black moved, and captured your knight on d4."));
  EXPECT_THAT(StateAt("fog", "", "e4 d5"),
              AllOf(HasSubstr("You now see the pawn on d5."),
                    HasSubstr(R"("text": "e4xd5")")));
}

TEST(BrowserGameTest, TheOpponentsRefusalsAreNotTold) {
  EXPECT_EQ(StateAt("kriegspiel", "", "e4 e5 a3 try:e5e4 a6"),
            StateAt("kriegspiel", "", "e4 e5 a3 a6"));
}

TEST(BrowserGameTest, TheWearerOfARingStaysUnseenUntilItCaptures) {
  const std::string fen =
      TwoBoards("4k3/8/8/3(n?)4/1P6/8/P7/4K3[] b - - 0 1", "roll:2");
  EXPECT_EQ(StateAt("delirious", fen, "d5f6"),
            StateAt("delirious", fen, "d5b6"));
  const std::string captured = StateAt("delirious", fen, "d5b4");
  EXPECT_THAT(captured,
              AllOf(HasSubstr("A:Nxb4"), HasSubstr("knight captured on b4")));
  EXPECT_EQ(
      captured,
      StateAt("delirious",
              TwoBoards("4k3/8/2(n?)5/8/1P6/8/P7/4K3[] b - - 0 1", "roll:2"),
              "c6b4"));
}

TEST(BrowserGameTest, ARefusedTryKeepsTheTurn) {
  const auto game = GameAt("kriegspiel", "", "e4 e5");
  ASSERT_OK(game->Move("e5"));
  const std::string state = JsonText(game->State());
  EXPECT_THAT(state, AllOf(HasSubstr(R"("actor": "you")"),
                           HasSubstr("The umpire refused e4-e5")));
  EXPECT_THAT(TextsOf(state, "move"), Not(testing::Contains("e4e5")));
}

TEST(BrowserGameTest, SanIsReadWhetherOrNotPiecesAreHidden) {
  const std::string fen = "4k3/1P6/8/8/2p5/1P3N2/8/1N2KB1R w K - 0 1";
  const std::pair<const char*, const char*> cases[] = {
      {"Nbd2", "b1d2"}, {"bxc4", "b3c4"},   {"Bxc4", "f1c4"},
      {"b4", "b3b4"},   {"b8=Q+", "b7b8q"}, {"Ng5", "f3g5"}};
  for (const char* variant : {"chess", "kriegspiel"}) {
    for (const auto& [text, move] : cases) {
      const auto game = GameAt(variant, fen);
      ASSERT_OK(game->Move(text));
      EXPECT_THAT(game->record().actions(), ElementsAre(move));
    }
    EXPECT_THAT(ErrorOf(GameAt(variant, fen)->Move("Nd2")),
                AllOf(HasSubstr("ambiguous"), Not(HasSubstr("4k3"))));
    EXPECT_OK(GameAt(variant, "4k3/8/8/8/8/8/8/4K2R w K - 0 1")->Move("0-0"));
  }
  const auto ringed =
      GameAt("delirious",
             TwoBoards("4k3/(n?)7/8/8/8/8/8/4K1N1[] w - - 0 1", "roll:2"));
  ASSERT_OK(ringed->Move("Nf3"));
  EXPECT_EQ(ringed->record().actions(0), "A:g1f3");
}

TEST(BrowserGameTest, AnEmptyBoardGetsNoHintAndNoReply) {
  EXPECT_THAT(ErrorOf(GameAt("empty-board")->Hint()),
              HasSubstr("no move to make"));
  const auto game = GameAt("empty-board", "8/8/8/8/8/8/8/8 b - - 0 1");
  game->Reply();
  EXPECT_THAT(game->record().actions(), IsEmpty());
}

TEST(BrowserGameTest, UndoGoesBackToTheSameRoll) {
  const auto game = GameAt("dice");
  const std::string before = game->State()["fen"];
  const std::string move = TextsOf(JsonText(game->State()), "move")[0];
  ASSERT_OK(game->Move(move));
  const std::string after = JsonText(game->State());
  EXPECT_THAT(ErrorOf(game->Move(move)), HasSubstr("not your turn"));
  game->Reply();
  ASSERT_OK(game->Undo());
  EXPECT_EQ(game->State()["fen"], before);
  ASSERT_OK(game->Move(move));
  EXPECT_EQ(JsonText(game->State()), after);
}

// Also by the text that the page shows, and again from its record.
TEST(BrowserGameTest, EveryVariantIsPlayedToAnEndInWords) {
  Random random(1);
  for (const proto::Variant& spec : ShippedVariants()) {
    SCOPED_TRACE(spec.name());
    const VariantPtr variant = Load(spec.name());
    if (!CheckPlayable(*variant).ok()) continue;
    proto::SavedGame terms;
    terms.set_seed(random());
    const auto game = GameAt(spec.name(), "", "", terms);
    Playthrough play = Play(variant);
    while (game->record().result() == "*") {
      while (std::ssize(play.actions()) < game->record().actions_size()) {
        const int next = static_cast<int>(play.actions().size());
        ASSERT_OK(PlayText(play, game->record().actions(next)));
      }
      const Game& now = play.game();
      if (now.chooser() == kBlack) {
        game->Reply();
        continue;
      }
      const ActionList choices = now.Choices();
      const Action choice = choices[RandomIndex(random, choices.size())];
      ASSERT_OK(game->Move(choice.is_move()
                               ? ChoiceText(now, choice, now.HidesFrom(kWhite))
                               : CoordinateText(now, choice)));
    }
    const Json state = game->State();
    EXPECT_THAT(state["ending"], ContainsRegex("^[A-Z].* .*\\.$"));
    EXPECT_THAT(JsonText(state["log"]),
                Not(ContainsRegex("[a-z]:[A-Za-z0-9]")));
    EXPECT_EQ(BrowserGame::Open(variant, game->record(), {}).value()->State(),
              state);
  }
}

TEST(BrowserGameTest, EndingsNameTheirCauseBoardAndPoints) {
  EXPECT_THAT(StateAt("chess", "", "f3 e5 g4 Qh4"),
              HasSubstr("White is checkmated."));
  EXPECT_THAT(StateAt("losers", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8"),
              HasSubstr("Black is checkmated, which wins"));
  EXPECT_THAT(StateAt("giveaway", "8/8/8/8/8/8/p7/R7 w - - 0 1", "Rxa2"),
              HasSubstr("Black has no piece left."));
  // By a move rather than a drop, which is worth a second point.
  EXPECT_THAT(
      StateAt(
          "bughouse-worst-move",
          absl::StrCat(kQuietBoard,
                       " | 6k1/5ppp/8/8/8/8/8/R3K3[] w - - 0 1 board:B roll:4"),
          "B:Ra8"),
      HasSubstr("Black is checkmated on board B. The winners score 2 points."));
}

TEST(BrowserGameTest, TellsOfRollsGiftsPicksSeriesAndBlasts) {
  EXPECT_THAT(StateAt("dice", "4k3/8/8/8/8/8/P7/4K3 w - - 0 1 roll:2"),
              AllOf(HasSubstr("The roll is 2"),
                    HasSubstr("There is no move for a knight")));
  EXPECT_THAT(
      StateAt("delirious", "", "card:Kh gift:Nc card:Kd gift:cloak bearer:b1"),
      AllOf(HasSubstr("The gift is a cylindrical-knight"),
            HasSubstr("two attackers"), HasSubstr("the knight on b1")));
  EXPECT_THAT(
      StateAt("delirious",
              TwoBoards("4k3/(b?)7/8/8/8/8/8/4K3[] b - - 0 1", "roll:3-worst")),
      HasSubstr("Pick the ringed bishop"));
  EXPECT_THAT(StateAt("progressive", "", "e4 e5 d5 a3"),
              HasSubstr("Turn 3 of at most 20: White has 2 of 3 moves left."));
  EXPECT_THAT(StateAt("atomic", "", "Nf3 a6 Ng5 a5 Nxh7"),
              HasSubstr("the rook on h8"));
  EXPECT_THAT(StateAt("kriegspiel", "4k3/4r3/8/8/8/8/8/4K3 w - - 0 1"),
              HasSubstr("check on the file"));
}

TEST(BrowserGameTest, PieceHelpFitsTheSideAndTheRules) {
  EXPECT_THAT(StateAt("chess"),
              AllOf(HasSubstr("from rank 7"), HasSubstr("Promotes on rank 1")));
  EXPECT_THAT(StateAt("losers"), HasSubstr("being checkmated wins"));
  EXPECT_THAT(StateAt("two-kings"), HasSubstr("another may be captured"));
}

TEST(BrowserGameTest, TheRecordKeepsTheLevelsThatPlayed) {
  const auto game = GameAt("chess", "", "e4");
  game->Reply();
  game->SetLevel(2);
  game->Resign();
  const std::string pgn = game->Pgn().value();
  EXPECT_THAT(pgn, HasSubstr(R"([Black "wildzero level 1"])"));
  game->SetLevel(7);
  EXPECT_EQ(game->Pgn().value(), pgn);
}

TEST(BrowserGameTest, ANetTakesThePartnersSeat) {
  proto::SavedGame terms;
  terms.set_board(1);
  const auto game = GameAt("bughouse", "", "", terms);
  EXPECT_EQ(game->State()["actor"], "partner");
  EXPECT_THAT(ErrorOf(game->Move("e4")), HasSubstr("not your turn"));
  // White A, White B and Black A come before Black B.
  for (int seat = 0; seat < 4; ++seat) game->Reply();
  EXPECT_EQ(game->record().plies(), 3);
  ASSERT_OK(game->Move("Nf6"));
  EXPECT_THAT(game->Pgn().value(),
              AllOf(HasSubstr(R"([WhiteA "wildzero level 1"])"),
                    HasSubstr(R"([BlackB "You"])")));
}

TEST(BrowserGameTest, AClockGainsItsIncrementAndRunsOut) {
  proto::SavedGame terms;
  terms.set_begun(true);
  terms.mutable_clock()->set_increment_seconds(2);
  terms.mutable_clock()->set_person_seconds(0.01);
  terms.mutable_clock()->set_opponent_seconds(60);
  const auto game = GameAt("chess", "", "e4", terms);
  game->Reply();
  EXPECT_NEAR(game->record().clock().opponent_seconds(), 61.5, 0.5);
  absl::SleepFor(absl::Milliseconds(20));
  game->RunClock();
  EXPECT_EQ(game->record().result(), "0-1");
  EXPECT_THAT(ErrorOf(game->Undo()), HasSubstr("clock has run out"));
}

class SiteTest : public testing::Test {
 protected:
  SiteTest() {
    options_.folder = ScratchDirectory();
    Restart();
  }

  void Restart() {
    site_.reset();
    site_.emplace(options_);
  }
  // The reply, or the error.
  std::string Ask(bool posts, const std::string& path, const Fields& fields) {
    const auto reply = site_->Answer({posts, "/api/" + path, fields});
    return reply.ok() ? reply->body : ErrorOf(reply);
  }
  std::string Get(const std::string& path, const Fields& fields = {}) {
    return Ask(false, path, fields);
  }
  std::string Post(const std::string& path, const Fields& fields) {
    return Ask(true, path, fields);
  }
  std::string Begin(const std::string& variant) {
    return TextsOf(Post("play/new", {{"variant", variant}, {"level", "1"}}),
                   "id")
        .at(0);
  }
  std::string Save(const std::string& text, const std::string& over = "") {
    return Post("design/save", {{"text", text}, {"name", over}});
  }
  // Jobs run this script in place of the program.
  void UseProgram(const std::string& script) {
    options_.program = WriteScratchFile("a program", "#!/bin/sh\n" + script);
    std::filesystem::permissions(options_.program,
                                 std::filesystem::perms::owner_all);
    Restart();
  }
  bool JobsComeToSay(const std::string& text) {
    for (int i = 0; i < 1000; ++i, absl::SleepFor(absl::Milliseconds(10))) {
      if (Get("jobs").find(text) != std::string::npos) return true;
    }
    return false;
  }

  const Fields atomic_job_ = {{"variant", "atomic"},
                              {"train_seconds", "60"},
                              {"measure_seconds", "40"}};
  SiteOptions options_;
  std::optional<Site> site_;
};

TEST_F(SiteTest, RequestsChooseNoFiles) {
  const Path file = WriteScratchFile("own.textproto", "parent: 'atomic'");
  EXPECT_THAT(Post("play/new", {{"variant", file}, {"level", "1"}}),
              HasSubstr("unknown variant"));
  EXPECT_THAT(
      Get("run", {{"run", "tests/data/formats/run-1"}, {"variant", "tiny"}}),
      HasSubstr("no run"));
  EXPECT_THAT(Get("play", {{"id", "../x"}}), HasSubstr("no such game"));
  EXPECT_THAT(Save("name: 'x' parent: '" + file.string() + "'"),
              HasSubstr("unknown variant"));
  EXPECT_THAT(Save("name: '../x' parent: 'chess'"),
              HasSubstr("cannot be a variant's name"));
  EXPECT_THAT(ListDirectory(options_.folder), IsEmpty());
  EXPECT_THAT(ErrorOf(site_->Answer({false, "/../BUILD"})),
              HasSubstr("no such page"));
}

TEST_F(SiteTest, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(Post("play/new", {{"variant", "chess"}, {"level", "99"}}),
              HasSubstr("from 1 to 8"));
  EXPECT_THAT(Save(std::string((1 << 20) + 1, '#')), HasSubstr("1 MB"));
  EXPECT_THAT(Get("jobs/start", atomic_job_), HasSubstr("no such request"));
}

TEST_F(SiteTest, AGameOutlastsOthersARestartAndAnEditOfItsRules) {
  Save("name: 'mine' parent: 'chess'");
  const std::string id = Begin("mine");
  const std::string state = Post("play/move", {{"id", id}, {"move", "e4"}});
  for (int i = 0; i < 20; ++i) Begin("three-pawns");
  EXPECT_EQ(Get("play", {{"id", id}}), state);
  Save("name: 'mine' parent: 'atomic'", "mine");
  Restart();
  EXPECT_EQ(Get("play", {{"id", id}}), state);
  EXPECT_THAT(TextsOf(Get("play/list", {{"count", "9"}}), "id"),
              ElementsAre(id));
}

TEST_F(SiteTest, PlayGoesOnWithoutAFolder) {
  options_.folder = WriteScratchFile("file", "");
  Restart();
  EXPECT_THAT(Post("play/move", {{"id", Begin("chess")}, {"move", "e4"}}),
              HasSubstr(R"("unsaved": "cannot make the directory)"));
}

TEST_F(SiteTest, ADraftsErrorHasItsLineAndSavingLosesNothing) {
  const std::string draft =
      "\xEF\xBB\xBFname: 'mine'\r\nparent: 'chess'\r\n\r\nboard { files: 6 "
      "}\r\n"
      "start { fen: 'k7/8/8/8/8/8/8/7K w' }\r\n";
  EXPECT_THAT(Post("design/check", {{"text", draft}}),
              AllOf(HasSubstr(R"("line": 5)"), HasSubstr(R"("files": 6)")));
  EXPECT_THAT(Save("name: 'atomic' parent: 'chess'"), HasSubstr("is taken"));
  Save("name: 'mine' parent: 'atomic'");
  Save("name: 'child' parent: 'mine'");
  EXPECT_THAT(Save("name: 'mine' parent: 'chess'"), HasSubstr("already have"));
  EXPECT_THAT(Save("name: 'mine' parent: 'child'", "mine"),
              HasSubstr("descend from itself"));
  EXPECT_THAT(Post("design/open", {{"name", "mine"}}), HasSubstr("'atomic'"));
}

TEST_F(SiteTest, AnalysisFindsAMateAndTheBlunderBeforeIt) {
  const std::string replay =
      Post("analysis/open", {{"variant", "atomic"},
                             {"number", "2"},
                             {"text",
                              "1. e4 *\r\n\r\n[Variant \"Standard\"]\r\n"
                              "\r\n1. f3 e5 2. g4 Qh4# 0-1\r\n"}});
  EXPECT_THAT(replay, AllOf(HasSubstr(R"("name": "chess")"),
                            HasSubstr(R"(["f2f3", "e7e5", "g2g4", "d8h4"])")));
  const Json judged = Json::parse(
      Post("analysis/judge", {{"variant", "chess"},
                              {"fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"},
                              {"move", "e1e2"}}));
  EXPECT_EQ(judged["best"]["text"], "Ra8#");
  EXPECT_GT(judged["loss"].get<double>(), 0);
  EXPECT_THAT(Post("analysis/open", {{"game", Begin("kriegspiel")}}),
              HasSubstr("hidden"));
}

TEST_F(SiteTest, OneJobRunsAtATimeAndResumesWhereItStopped) {
  const Path gate = ScratchDirectory() / "gate";
  UseProgram("echo \"$@\"; [ $1 = train ] || [ -e '" + gate.string() +
             "' ] || sleep 30");
  Post("jobs/start", atomic_job_);
  // The two variants share the time, and the parent comes first.
  ASSERT_TRUE(JobsComeToSay("--time 20s"));
  EXPECT_THAT(Get("jobs"),
              ContainsRegex("balance [^ ]*parent.textproto [^ ]*variant"));
  EXPECT_THAT(Post("jobs/start", atomic_job_), HasSubstr("only one may"));
  Post("jobs/stop", {{"number", "1"}});
  ASSERT_TRUE(JobsComeToSay("stopped"));
  Restart();
  ASSERT_OK(WriteFileAtomically(gate, ""));
  Post("jobs/resume", {{"number", "1"}});
  ASSERT_TRUE(JobsComeToSay("done"));
  EXPECT_THAT(ReadFile(options_.folder / "jobs/1/log", 9999).value(),
              testing::StartsWith("balance"));
}

TEST_F(SiteTest, AFailedJobSaysWhy) {
  UseProgram("echo 'wildzero: the disk is full' >&2; exit 1");
  Post("jobs/start", atomic_job_);
  ASSERT_TRUE(JobsComeToSay("failed"));
  EXPECT_THAT(Get("jobs"), HasSubstr(R"("message": "the disk is full")"));
}

TEST_F(SiteTest, ShowsARunOfVersionOne) {
  options_.runs.only = "tests/data/formats/run-1";
  Restart();
  const Fields fields = {{"run", options_.runs.only},
                         {"variant", "tiny"},
                         {"from", "3"},
                         {"count", "8"},
                         {"number", "2"},
                         {"level", "1"}};
  EXPECT_THAT(Get("run", fields),
              AllOf(HasSubstr(R"("live": false)"), HasSubstr(R"("best": 1)")));
  EXPECT_EQ(TextsOf(Get("games", fields), "result").size(), 3);
  EXPECT_THAT(Get("game", fields),
              ContainsRegex(R"("top": \[\{"text": "[KW])"));
  EXPECT_THAT(Post("play/new", fields), HasSubstr("tiny-0001.wznet"));
}

TEST_F(SiteTest, OpensAFolderOfVersionOne) {
  const std::string original = "tests/data/formats/studio-1";
  std::filesystem::copy(original, options_.folder,
                        std::filesystem::copy_options::recursive);
  const std::string id =
      TextsOf(Get("play/list", {{"count", "1"}}), "id").at(0);
  EXPECT_THAT(Get("play/pgn", {{"id", id}}),
              AllOf(HasSubstr("1. e4"), HasSubstr("300+3"), HasSubstr("0-1")));
  EXPECT_THAT(Get("jobs"),
              HasSubstr(R"("variant": "mine", "parent": "chess")"));
}

TEST(MetricsTest, NamesAreEscaped) {
  proto::RunStatus status;
  status.add_variants()->set_name("a\"b\\");
  status.mutable_variants(0)->mutable_counts()->set_games(12345678901);
  EXPECT_THAT(
      MetricsText(status),
      HasSubstr("# TYPE wildzero_games_total counter\n"
                R"(wildzero_games_total{variant="a\"b\\"} 12345678901)"));
}

TEST(MetricsTest, LeavesOutALossThatHasNotBeenMeasured) {
  proto::RunStatus status;
  status.add_variants()->mutable_counts()->set_value_loss(0.5);
  EXPECT_THAT(MetricsText(status),
              AllOf(HasSubstr(R"(head="value",games="training"} 0.5)"),
                    Not(HasSubstr("held_out"))));
}

}  // namespace
}  // namespace wildzero
