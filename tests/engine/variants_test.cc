// The rules that set single variants apart, as docs/variants.md states them.
#include <set>

#include "absl/strings/ascii.h"
#include "engine/notation/move_text.h"
#include "engine/variants/start.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::Contains;
using testing::Not;

std::vector<std::string> MovesIn(const std::string& variant,
                                 std::string_view fen,
                                 std::string_view moves = "",
                                 std::string_view from = "") {
  return LegalMoves(Play(Load(variant), fen, moves).game(), from);
}

std::string_view ResultOf(const std::string& variant, std::string_view fen,
                          std::string_view moves = "") {
  return ResultText(Play(Load(variant), fen, moves).game().outcome().result);
}

std::set<std::string> Starts(const std::string& name, int draws) {
  Random random(1);
  std::set<std::string> fens;
  for (int i = 0; i < draws; ++i) fens.insert(DrawStart(*Load(name), random));
  return fens;
}

TEST(ProgressiveTest, TurnsGrowAndACheckEndsTheSeries) {
  const VariantPtr progressive = Load("w1");
  EXPECT_THAT(FenOf(Play(progressive, "", "e4 e5").game()),
              testing::EndsWith("b KQkq - 0 1 turn:2 left:1"));
  EXPECT_THAT(FenOf(Play(progressive, "", "e4 e5 f6 Qh5+").game()),
              testing::EndsWith("turn:4 left:4"));
  EXPECT_EQ(ResultOf("w1", "", "e4 e5 Nc6 Bc4 Qh5 Qxf7"), "1-0");
  EXPECT_EQ(
      ResultOf("w1", "4k3/8/8/8/8/8/P7/4K3 b - - 0 10 turn:20 left:1", "Kd8"),
      "1/2-1/2");
}

TEST(ProgressiveTest, EnPassantIsOnlyAgainstTheLastMoveOfASeries) {
  constexpr std::string_view kFen = "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1";
  EXPECT_THAT(MovesIn("w1", kFen, "Kd8 d5"), Contains("e5d6"));
  EXPECT_THAT(MovesIn("w1", kFen, "d5 Kd8"), Not(Contains("e5d6")));
}

TEST(DiceTest, ARollLimitsTheMovesUnlessItLeavesNone) {
  EXPECT_THAT(MovesIn("dice", ""), testing::SizeIs(6));
  EXPECT_THAT(MovesIn("dice", "", "roll:2"),
              ElementsAre("b1a3", "b1c3", "g1f3", "g1h3"));
  EXPECT_THAT(MovesIn("dice", "", "roll:4"), testing::SizeIs(20));
  const Playthrough worst = Play(Load("worst-move"), "", "roll:4-worst");
  EXPECT_EQ(worst.game().mover(), kWhite);
  EXPECT_EQ(worst.game().chooser(), kBlack);
}

TEST(WildebeestTest, ATripleStepOffersTwoSquares) {
  constexpr std::string_view kFen =
      "5k5/11/11/11/11/11/3p7/5p5/4P6/K10 w - - 0 1";
  const Playthrough play =
      Play(Load("wildebeest"), "5k5/11/11/11/11/3p7/5p5/11/4P6/K10 w - - 0 1",
           "e2e5");
  EXPECT_THAT(FenOf(play.game()), HasSubstr(" e3e4 "));
  EXPECT_EQ(FenOf(Play(Load("wildebeest"), FenOf(play.game()), "f4e3").game()),
            "5k5/11/11/11/11/3p7/11/4p6/11/K10 w - - 0 2");
  EXPECT_THAT(MovesIn("wildebeest", kFen, "", "e2"),
              ElementsAre("e2e3", "e2e4", "e2e5", "e2f3"));
}

TEST(WildebeestTest, TheKingCastlesOneToFourSquares) {
  constexpr std::string_view kFen =
      "5k5/11/11/11/11/11/11/11/11/5K4R w K - 0 1";
  EXPECT_THAT(
      MovesIn("wildebeest", kFen),
      testing::IsSupersetOf({"f1g1", "f1g1c", "f1h1c", "f1i1c", "f1j1c"}));
  EXPECT_THAT(FenOf(Play(Load("wildebeest"), kFen, "O-O/i1").game()),
              HasSubstr("/7RK2 b -"));
  EXPECT_THAT(
      ErrorOf(ParseAction(Play(Load("wildebeest"), kFen).game(), "O-O")),
      HasSubstr("ambiguous"));
}

TEST(WildebeestTest, StalematingWins) {
  EXPECT_EQ(
      ResultOf("wildebeest", "k10/2Q8/11/11/11/11/11/11/11/5K5 b - - 0 1"),
      "1-0");
}

TEST(TwoKingsTest, TheKingNearestA1IsRoyal) {
  // The king on a7 is in check; the one on c5 can take over by going to the
  // a-file.
  EXPECT_THAT(MovesIn("w9", "8/K6r/8/2K5/8/8/8/7k w - - 0 1", "", "c5"),
              IsEmpty());
  EXPECT_THAT(MovesIn("w9", "8/K6r/8/1K6/8/8/8/7k w - - 0 1", "", "b5"),
              ElementsAre("b5a4", "b5a5", "b5a6"));
  EXPECT_EQ(ResultOf("w9", "8/K7/8/2K4r/8/8/8/7k b - - 0 1", "Rxc5"), "*");
  EXPECT_THAT(FenOf(Play(Load("w9"), "", "f4 a6 Kff2").game()),
              HasSubstr(" b kq "));
}

TEST(EndingsTest, FollowEachVariant) {
  EXPECT_EQ(
      ResultOf("shatranj", "4k3/8/8/8/8/8/3r4/3K1R2 w - - 0 1", "Kxd2 Ke7"),
      "1-0");
  EXPECT_EQ(
      ResultOf("shatranj", "8/8/8/8/8/4k3/3r4/3R1K2 w - - 0 1", "Rxd2 Kxd2"),
      "1/2-1/2");
  EXPECT_EQ(ResultOf("suicide", "8/8/8/p7/P7/8/7p/8 w - - 0 1"), "1-0");
  EXPECT_EQ(ResultOf("suicide", "8/8/8/p7/P7/8/8/8 w - - 0 1"), "1/2-1/2");
  EXPECT_EQ(ResultOf("atomic", "k7/8/8/8/8/8/8/KNN5 w"), "1/2-1/2");
  EXPECT_EQ(ResultOf("atomic", "k7/8/8/8/8/8/8/K1B1B3 w"), "*");
  EXPECT_EQ(ResultOf("losers", "", "f3 e5 g4 Qh4"), "1-0");
  EXPECT_EQ(ResultOf("stalemate-win", "k7/2Q5/8/8/8/8/8/K7 b - - 0 1"), "1-0");
  EXPECT_EQ(ResultOf("two-knights", "8/6k1/8/4N3/8/6K1/7N/8 w - - 0 1"), "*");
  EXPECT_EQ(ResultOf("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8"), "1-0");
  EXPECT_EQ(ResultOf("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra7"),
            "1/2-1/2");
}

TEST(EndingsTest, PerpetualCheckLosesWhereItIsBanned) {
  const std::string shogi = "tests/data/variants/small-shogi.textproto";
  const std::string cycle = "Re3 Kd5 Rd3 Ke5 ";
  EXPECT_EQ(ResultOf(shogi, "4k/5/3R1/5/K4 w - - 0 1", cycle + cycle), "*");
  EXPECT_EQ(ResultOf(shogi, "4k/5/3R1/5/K4 w - - 0 1", cycle + cycle + cycle),
            "0-1");
}

TEST(BalanceStudyTest, EachChangesOneRule) {
  constexpr std::string_view kPawns = "4k3/8/8/8/4P3/2P5/P7/4K2R w K - 7 10";
  EXPECT_THAT(MovesIn("no-castling", kPawns), Not(Contains("e1g1")));
  EXPECT_THAT(MovesIn("no-castling-10", kPawns), Not(Contains("e1g1")));
  EXPECT_THAT(MovesIn("no-castling-10", kPawns, "a3 Kd8"), Contains("e1g1"));
  EXPECT_THAT(MovesIn("pawn-one-square", kPawns, "", "a2"),
              ElementsAre("a2a3"));
  EXPECT_THAT(MovesIn("torpedo", kPawns, "", "e4"),
              ElementsAre("e4e5", "e4e6"));
  EXPECT_THAT(MovesIn("semi-torpedo", kPawns),
              testing::AllOf(Contains("c3c5"), Not(Contains("e4e6"))));
  EXPECT_THAT(MovesIn("pawn-back", kPawns),
              testing::AllOf(Contains("c3c2"), Not(Contains("a2a1"))));
  EXPECT_THAT(FenOf(Play(Load("pawn-back"), kPawns, "e5").game()),
              HasSubstr(" 8 10"));
  EXPECT_THAT(FenOf(Play(Load("pawn-sideways"), kPawns, "e4d4").game()),
              HasSubstr(" 8 10"));
  EXPECT_THAT(FenOf(Play(Load("pawn-sideways"), kPawns, "e4e5").game()),
              HasSubstr(" 0 10"));
  EXPECT_THAT(MovesIn("self-capture", "", "", "d1"),
              ElementsAre("d1c1", "d1c2", "d1d2", "d1e2"));
}

TEST(FairyPiecesTest, WrapAndBounce) {
  const std::string cylinder = "tests/data/variants/cylinder.textproto";
  EXPECT_THAT(MovesIn(cylinder, "4k3/8/8/8/8/8/4K3/N7 w - - 0 1", "", "a1"),
              ElementsAre("a1b3", "a1c2", "a1g2", "a1h3"));
  const VariantPtr bouncing =
      ParseVariant(
          R"(parent: "chess" pieces { name: "bishop" reflective: true })", "b")
          .value();
  EXPECT_THAT(
      LegalMoves(Play(bouncing, "1k6/8/8/8/8/5B2/8/K7 w - - 0 1").game()),
      testing::IsSupersetOf({"f3g4", "f3h5", "f3g6", "f3f7"}));
}

TEST(ShuffleTest, Chess960HasItsNineHundredAndSixtyArrays) {
  const std::set<std::string> fens = Starts("chess960", 12000);
  EXPECT_EQ(fens.size(), 960);
  for (const std::string& fen : fens) {
    EXPECT_THAT(fen, testing::MatchesRegex(
                         "[nbq]*r[nbq]*k[nbq]*r[nbq]*/.* w KQkq - 0 1"));
    EXPECT_EQ((fen.find('b') + fen.find('b', fen.find('b') + 1)) % 2, 1) << fen;
  }
}

TEST(ShuffleTest, Wild4GivesBothSidesOneArmyWithEvenBishops) {
  for (const std::string& fen : Starts("w4", 200)) {
    const std::string black = absl::AsciiStrToUpper(fen.substr(0, 8));
    const std::string white = fen.substr(fen.find(' ') - 8, 8);
    EXPECT_TRUE(std::ranges::is_permutation(white, black)) << fen;
    int surplus = 0;
    for (int file = 0; file < 8; ++file)
      surplus += white[file] == 'B' ? 1 - 2 * (file % 2) : 0;
    EXPECT_EQ(surplus, 0) << fen;
    EXPECT_THAT(fen, HasSubstr(" w - - "));
  }
}

TEST(SetUpModesTest, TakeAnyPositionAndShareTheRulesOfChess) {
  EXPECT_THAT(MovesIn("w6", ""), IsEmpty());
  EXPECT_EQ(ResultOf("w6", ""), "*");
  EXPECT_THAT(ErrorOf(CheckPlayable(*Load("w6"))), HasSubstr("--fen"));
  for (const char* name : {"w6", "w20", "w21", "w13", "w22"}) {
    EXPECT_EQ(Load(name)->fingerprint(), Load("chess")->fingerprint()) << name;
  }
}

TEST(RandomWildTest, NeverDrawsASetUpMode) {
  Random random(1);
  std::set<std::string> drawn;
  for (int i = 0; i < 100; ++i)
    drawn.insert(DrawVariant(Load("w29"), random).value()->spec().aliases(0));
  EXPECT_GT(drawn.size(), 20);
  EXPECT_THAT(drawn, testing::IsSupersetOf({"w16", "w24"}));
  EXPECT_THAT(drawn, Not(Contains(testing::AnyOf("w6", "w20", "w21", "w29"))));
}

}  // namespace
}  // namespace wildzero
