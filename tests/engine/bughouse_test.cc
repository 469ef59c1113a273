// Two boards and two teams.
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/player/thinker.h"
#include "engine/variants/pgn_replayer.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::Contains;
using testing::Each;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kStart =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1";

std::string Boards(std::string_view a, std::string_view b) {
  return absl::StrCat(a, " | ", b);
}

absl::StatusOr<Playthrough> Replay(std::string_view text) {
  PgnReader reader(LineReader::FromText(text, "game.bpgn"));
  return PgnReplayer(nullptr).Replay(reader, reader.Next().value_or(PgnGame()));
}

TEST(BughouseTest, TheBoardsMoveInTurn) {
  Playthrough play = Play(Load("w24"));
  for (const auto& [move, team] :
       std::vector<std::pair<std::string, Color>>{{"A:e2e4", kWhite},
                                                  {"B:d2d4", kBlack},
                                                  {"A:e7e5", kBlack},
                                                  {"B:d7d5", kWhite}}) {
    EXPECT_EQ(play.game().mover(), team);
    EXPECT_THAT(
        LegalMoves(play.game()),
        testing::AllOf(Contains(move), Each(StartsWith(move.substr(0, 2)))));
    ASSERT_OK(PlayText(play, move));
  }
  EXPECT_THAT(ErrorOf(PlayText(play, "B:c2c4")),
              HasSubstr("out of turn: board A"));
}

TEST(BughouseTest, ACaptureKeepsItsColourAndGoesToThePartner) {
  EXPECT_EQ(
      FenOf(Play(Load("w24"), "", "e4 Nf3 d5 Nf6 exd5").game()),
      Boards(
          "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[] b KQkq - 0 2",
          "rnbqkb1r/pppppppp/5n2/8/8/5N2/PPPPPPPP/RNBQKB1R[p] w KQkq - 2 2"));
}

TEST(BughouseTest, APromotedPieceArrivesAsAPawn) {
  const Playthrough play =
      Play(Load("chesscom-bughouse"),
           Boards("4k3/8/8/8/8/8/4q~3/4K3 w - - 0 1", kStart), "Kxe2");
  EXPECT_THAT(FenOf(play.game()), HasSubstr("RNBQKBNR[p] w"));
}

TEST(BughouseTest, ACheckThatADropCouldBlockIsNotMate) {
  // White waits on A until its partner wins a pawn on B.
  Playthrough play =
      Play(Load("w24"), Boards("4k3/8/8/8/8/8/6PP/r6K w - - 0 1", kStart));
  for (const char* move : {"B:e4", "B:d5", "B:a3", "B:dxe4"}) {
    EXPECT_FALSE(play.game().outcome().over());
    EXPECT_THAT(LegalMoves(play.game()), ElementsAre("pass"));
    ASSERT_OK(PlayText(play, move));
  }
  // A pawn cannot be dropped on the first rank.
  EXPECT_THAT(LegalMoves(play.game()), ElementsAre("pass"));
  ASSERT_OK(PlayText(play, "B:Nf3"));
  ASSERT_OK(PlayText(play, "B:exf3"));
  EXPECT_THAT(
      LegalMoves(play.game()),
      ElementsAre("A:N@b1", "A:N@c1", "A:N@d1", "A:N@e1", "A:N@f1", "A:N@g1"));
}

TEST(BughouseTest, AContactMateOnEitherBoardDecides) {
  constexpr std::string_view kMateInOne = "7k/5ppp/8/8/8/8/8/K5R1[R] w - - 0 1";
  EXPECT_FALSE(Play(Load("w24"), Boards(kMateInOne, kStart), "R@a8")
                   .game()
                   .outcome()
                   .over());
  constexpr std::string_view kSmothered = "6rk/6pp/8/8/8/8/8/K7[N] w - - 0 1";
  EXPECT_EQ(Play(Load("w24"), Boards(kSmothered, kStart), "N@f7")
                .game()
                .outcome()
                .result,
            Result::kWhiteWins);
  EXPECT_EQ(Play(Load("w24"), Boards(kStart, kSmothered), "e4 N@f7")
                .game()
                .outcome()
                .result,
            Result::kBlackWins);
}

TEST(BughouseTest, TwoWaitingBoardsDraw) {
  constexpr std::string_view kStalemate = "k7/2Q5/8/8/8/8/8/K7 b - - 0 1";
  EXPECT_FALSE(
      Play(Load("w24"), Boards(kStalemate, kStart)).game().outcome().over());
  EXPECT_EQ(Play(Load("w24"), kStalemate).game().outcome().result,
            Result::kDraw);
}

TEST(BughouseTest, OnlyChessComDrawsByRepetition) {
  constexpr std::string_view kMoves =
      "Nf3 a3 Nf6 a6 Ng1 b3 Ng8 b6 Nf3 c3 Nf6 c6 Ng1 d3 Ng8";
  EXPECT_FALSE(Play(Load("bughouse"), "", kMoves).game().outcome().over());
  EXPECT_EQ(Play(Load("chesscom-bughouse"), "", kMoves).game().outcome().ending,
            Ending::kRepetition);
}

TEST(BughouseTest, SixHundredPliesOnBothBoardsDraw) {
  Playthrough play = Play(Load("w24"), Boards("k7/8/8/8/8/8/8/K7 w - - 0 151",
                                              "k7/8/8/8/8/8/8/K7 b - - 0 150"));
  EXPECT_FALSE(play.game().outcome().over());
  ASSERT_OK(PlayText(play, "B:Kb8"));
  EXPECT_EQ(play.game().outcome().ending, Ending::kMoveCap);
}

TEST(BughouseTest, SearchFindsTheCaptureThatLetsThePartnerMate) {
  // Black on B mates by N@f2, once White on A has taken the knight.
  const Playthrough play =
      Play(Load("w24"), Boards("k7/8/8/3n4/4P3/8/8/K7 w - - 0 1",
                               "k7/8/8/8/8/8/6PP/6RK b - - 0 1 board:A"));
  const SearchReport report =
      Thinker(std::make_unique<UntrainedEvaluator>(), {})
          .Think(play, {.simulations = 20000});
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "A:e4d5");
  EXPECT_EQ(report.lines[0].plies_to_win, 2);
}

std::string TeamMove(const Playthrough& play, bool waits = true) {
  proto::SearchConfig config;
  config.set_waits(waits);
  return CoordinateText(play.game(), Thinker(NewEvaluator(nullptr), config)
                                         .Think(play, {.simulations = 50000})
                                         .best());
}

Playthrough WithClocks(std::string_view boards, std::string_view clocks,
                       std::string_view moves = "") {
  return Play(Load("bughouse-clocks"), absl::StrCat(boards, " clocks:", clocks),
              moves);
}

TEST(ClocksTest, EachTurnCostsATickAndOnlyTheTeamAheadMayWait) {
  // White on A and Black on B have 21 ticks together, and the others 20.
  Playthrough play = WithClocks(kStart, "11,10,10,10");
  for (const auto& [turn, may_wait] : {std::pair("pass", true),
                                       {"B:e4", false},
                                       {"A:d4", true},
                                       {"B:e5", false},
                                       {"A:d5", true}}) {
    EXPECT_EQ(std::ranges::count(LegalMoves(play.game()), "pass"), may_wait)
        << turn;
    ASSERT_OK(PlayText(play, turn));
  }
  EXPECT_THAT(FenOf(play.game()), testing::EndsWith(" clocks:9,9,9,9"));
  EXPECT_THAT(LegalMoves(Play(Load("w24"), "", "e4").game()),
              Not(Contains("pass")));
}

TEST(ClocksTest, APlayerWithoutATickLosesAtItsTurn) {
  Playthrough play = WithClocks(kStart, "5,5,5,0", "e4 d4");
  EXPECT_FALSE(play.game().outcome().over());
  ASSERT_OK(PlayText(play, "e5"));
  EXPECT_EQ(play.game().outcome().ending, Ending::kTime);
  EXPECT_EQ(play.game().outcome().result, Result::kBlackWins);
}

TEST(ClocksTest, WhenBothBoardsWaitTheFirstFlagFalls) {
  const Playthrough play =
      WithClocks("k7/2Q5/8/8/8/8/8/K7 b - - 0 1", "9,2,9,1", "pass pass pass");
  EXPECT_EQ(play.game().outcome().result, Result::kBlackWins);
}

TEST(ClocksTest, WaitsSurviveBpgn) {
  const Playthrough play =
      WithClocks(kStart, "20,10,10,20", "pass e4 pass pass d4");
  const auto again = Replay(WritePgn(play, Result::kOngoing, {}, ""));
  ASSERT_OK(again.status());
  EXPECT_EQ(again->actions(), play.actions());
}

TEST(ClocksTest, AreRefusedWhereTheyCannotRun) {
  EXPECT_THAT(
      ErrorOf(ParseVariant("parent: 'delirious' teams { clock: 9 }", "v")),
      HasSubstr("clocks need"));
  for (const char* clocks : {"1,2,3", "1,2,3,-4", "1,2,3,99999"}) {
    EXPECT_THAT(ErrorOf(NewGame(*Load("bughouse-clocks"),
                                absl::StrCat(kStart, " clocks:", clocks))),
                HasSubstr("does not fit"));
  }
}

TEST(ClocksTest, APlayerWhomAnyMoveLosesWaitsIfItMay) {
  // Whatever White plays, a dropped queen mates.
  const Playthrough play = WithClocks(
      Boards("8/8/8/7p/8/1pk4P/8/K7[qq] w - - 0 1", kStart), "30,10,10,30");
  EXPECT_EQ(TeamMove(play), "pass");
  EXPECT_NE(TeamMove(play, /*waits=*/false), "pass");
}

TEST(BpgnTest, ReadsMovesInAnyOrderAsServersWriteThem) {
  const auto play = Replay(
      "\xEF\xBB\xBF[Event \"casual\"][WhiteA \"a\"][WhiteAElo "
      "\"1\"]\r\n[Result \"0-1\"]\r\n{C: note}\r\n"
      "1A. e4{118.3} 1a. d5 {117}2A. exd5 1B.Nf3 1b. P@e5 {White resigns} 0-1");
  ASSERT_OK(play.status());
  EXPECT_EQ(play->plies(), 5);
  EXPECT_THAT(
      FenOf(play->game()),
      HasSubstr("| rnbqkbnr/pppppppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R[] w"));
  EXPECT_THAT(WritePgn(*play, Result::kBlackWins,
                       {{"White", "us"}, {"Black", "them"}}, ""),
              testing::AllOf(
                  HasSubstr("[WhiteA \"us\"]\n[BlackA \"them\"]\n[WhiteB "
                            "\"them\"]\n[BlackB \"us\"]\n"),
                  HasSubstr("\n1A. e4 1a. d5 2A. exd5 1B. Nf3 1b. @e5 0-1\n")));
}

TEST(BpgnTest, NamesAMoveThatComesTooSoon) {
  EXPECT_THAT(ErrorOf(Replay("1A. e4 2A. d4 *")),
              HasSubstr("'d4' is out of turn"));
  EXPECT_THAT(ErrorOf(Replay("1B. Nf3 1b. P@e5 1A. e4 *")),
              HasSubstr("'P@e5' is not a legal move"));
  EXPECT_THAT(ErrorOf(Replay("[Variant \"chess\"] 1A. e4 *")),
              HasSubstr("two boards"));
}

}  // namespace
}  // namespace wildzero
