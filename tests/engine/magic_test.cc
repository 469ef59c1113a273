// The pieces, items, structures and events of Delirious Bughouse.
#include <cstdlib>
#include <set>

#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "tests/support/delirious.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::EndsWith;
using testing::IsSupersetOf;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

std::string BoardAfter(std::string_view fen, std::string_view actions,
                       int board = 0) {
  return BoardFen(OnBoardA(fen, actions).game(), board);
}

TEST(PiecesTest, Leapers) {
  EXPECT_THAT(MovesFrom("7k/8/8/8/8/8/8/(L)6K w", "a1"),
              ElementsAre("a1b4", "a1d2"));
  EXPECT_THAT(MovesFrom("7k/8/8/8/8/8/8/(G)6K w", "a1"),
              ElementsAre("a1b5", "a1e2"));
  EXPECT_THAT(MovesFrom("7k/8/8/8/8/8/8/(Z)6K w", "a1"),
              ElementsAre("a1c4", "a1d3"));
}

TEST(PiecesTest, ATaxiBacksUpAndTakesThreeSteps) {
  EXPECT_THAT(MovesFrom("k7/8/8/8/8/4(T)3/8/K7 w", "e3"),
              ElementsAre("e3e2", "e3e4"));
  constexpr std::string_view kFen = "k7/8/8/5p2/3p4/8/4(T)3/K7 w";
  EXPECT_THAT(MovesFrom(kFen, "e2"), ElementsAre("e2e3", "e2e4", "e2e5"));
  EXPECT_THAT(After(std::string(kFen), "e2e5 d4e3"),
              StartsWith("k7/8/8/5p2/8/4p3/8/K7"));
  EXPECT_THAT(After(std::string(kFen), "e2e5 f5e4"),
              StartsWith("k7/8/8/8/3pp3/8/8/K7"));
}

TEST(PiecesTest, APromotedPieceReturnsAsItsOwnPawn) {
  EXPECT_THAT(
      BoardAfter("r6k/1(T)6/8/8/8/8/8/7K w", "card:Ah Tb8=Q card:6h Rxb8", 1),
      HasSubstr("[(T)]"));
  EXPECT_THAT(BoardAfter("r6k/1(Pci*)6/8/8/8/8/8/6K1 w",
                         "card:Ah b7b8=Qci card:6h Rxb8", 1),
              HasSubstr("[(Pci*)]"));
  EXPECT_THAT(MovesFrom("7k/1(Pl)6/8/8/8/8/8/7K w", "b7"),
              ElementsAre("b7b8g", "b7b8l", "b7b8z"));
}

TEST(PiecesTest, PawnsAreDroppedOnTheirRanksTwoToSix) {
  EXPECT_THAT(MovesFrom("k7/8/8/8/8/8/8/K7[p] b", "P@h"),
              ElementsAre("P@h3", "P@h4", "P@h5", "P@h6", "P@h7"));
}

TEST(PiecesTest, APyramidBlocksACheckAndCannotBeTaken) {
  const std::string fen = After("r6k/8/8/8/8/8/8/K7[(Y)] w", "Y@a4");
  EXPECT_THAT(MovesFrom(fen, "a8a"), ElementsAre("a8a5", "a8a6", "a8a7"));
}

TEST(PiecesTest, ABombSparesKingsAndMayNotExposeOne) {
  EXPECT_THAT(After("8/8/8/8/8/1k6/(Y)1q5/K7[(O)] w", "O@b1"),
              StartsWith("8/8/8/8/8/1k6/8/K7[]"));
  EXPECT_THAT(MovesFrom("r6k/8/8/8/N7/8/8/K7[(O)] w", "O@b"),
              ElementsAre("O@b1", "O@b2", "O@b6", "O@b7", "O@b8"));
}

TEST(PiecesTest, AMedusaPetrifiesFromWhereItStandsAndGivesCheck) {
  const Playthrough play = OnBoardA("6k1/8/8/r7/8/8/8/(M)6K w", "card:6h a1a5");
  EXPECT_THAT(BoardFen(play.game(), 0),
              StartsWith("6k1/8/8/(Y)7/8/8/8/(M)6K[]"));
  EXPECT_THAT(BoardFen(play.game(), 1), HasSubstr("[]"));
  EXPECT_TRUE(IsMate(After("6k1/5ppp/8/8/8/8/8/(M)6K w", "a1a8")));
  // Pinned, it can still cast along another line.
  EXPECT_THAT(MovesFrom("r6k/8/8/8/8/8/(M)5n1/K7 w", "a2g"),
              ElementsAre("a2g2"));
}

TEST(PiecesTest, AMageCharmsAllButKingsAndGivesNoCheck) {
  constexpr std::string_view kFen = "8/8/8/8/8/8/kr6/(W)6K w";
  EXPECT_THAT(MovesFrom(kFen, "a1"), ElementsAre("a1b1", "a1b2"));
  EXPECT_THAT(After(std::string(kFen), "a1b2"),
              StartsWith("8/8/8/8/8/8/kR6/(W)6K"));
  EXPECT_FALSE(OnBoardA(kFen, "card:6h h1g1").game().InCheckOn(0));
}

TEST(ItemsTest, ACloakNeedsTwoAttackers) {
  EXPECT_THAT(MovesFrom("7k/8/8/(n^)7/8/8/8/R6K w", "a1a5"), IsEmpty());
  EXPECT_THAT(MovesFrom("7k/8/8/(n^)7/8/8/R7/R6K w", "a2a5"), IsEmpty());
  EXPECT_THAT(MovesFrom("7k/8/8/(n^)7/1P6/8/8/R6K w", "a1a5"), SizeIs(1));
  EXPECT_FALSE(OnBoardA("(k^)7/8/8/8/8/8/8/R6K b").game().InCheckOn(0));
  EXPECT_TRUE(OnBoardA("(k^)7/8/8/8/8/8/6B1/R6K b").game().InCheckOn(0));
  EXPECT_THAT(After("7k/8/8/(n^)7/8/8/8/7K[(O)] w", "O@b5"),
              StartsWith("7k/8/8/8/"));
}

TEST(ItemsTest, AJumperIgnoresPiecesButDoesNotCaptureOverThem) {
  EXPECT_THAT(MovesFrom("7k/8/8/p7/8/8/P7/(R*)N5K w", "a1a"),
              ElementsAre("a1a3", "a1a4", "a1a6", "a1a7", "a1a8"));
  EXPECT_THAT(MovesFrom("7k/8/8/8/8/8/PP6/(K*)N6 w", "a1"),
              ElementsAre("a1a3", "a1c1", "a1c3"));
  EXPECT_FALSE(OnBoardA("k7/8/8/8/8/8/P7/(R*)6K b").game().InCheckOn(0));
}

TEST(ItemsTest, ARingIsLostByCapturingOrChecking) {
  const std::string fen = "7k/8/8/p7/8/8/8/(R?)5K1 w";
  EXPECT_THAT(After(fen, "a1b1"), HasSubstr("(R?)"));
  EXPECT_THAT(After(fen, "a1a5"), Not(HasSubstr("?")));
  EXPECT_THAT(After("7k/8/8/8/8/8/8/(R?)5K1 w", "a1a8"), Not(HasSubstr("?")));
}

TEST(ItemsTest, AnItemGoesToOneOfTheDrawersPieces) {
  const Playthrough play =
      OnBoardA("7k/8/8/8/8/8/8/R(Y)5K w", "card:Kc gift:cloak");
  EXPECT_THAT(LegalMoves(play.game()), ElementsAre("bearer:a1", "bearer:h1"));
}

TEST(StructuresTest, ACylinderJoinsTheEdgesOfOneBoard) {
  const Playthrough play =
      OnBoardA("4k3/8/8/8/8/8/8/N3K3 w", "card:Kh gift:cylinder card:2h");
  EXPECT_THAT(LegalMoves(play.game()),
              ElementsAre("A:a1b3", "A:a1c2", "A:a1g2", "A:a1h3"));
  EXPECT_THAT(BoardFen(play.game(), 1), Not(HasSubstr("cylinder")));
  EXPECT_THAT(LegalMoves(OnBoardA(BoardFen(play.game(), 0), "card:Kh").game()),
              Not(Contains("gift:cylinder")));
}

TEST(StructuresTest, AnExtraRowComesBetweenRanksFourAndFive) {
  const std::string fen = BoardAfter(
      "r3k3/P7/8/3pP3/2P5/8/8/4K2R[P] w Kq d6 0 1", "card:Kh gift:extra-row");
  EXPECT_EQ(fen, "r3k3/P7/8/3pP3/8/2P5/8/8/4K2R[P] w Kq - 0 1");
  EXPECT_THAT(MovesFrom(fen, "P@h"),
              ElementsAre("P@h2", "P@h3", "P@h4", "P@h5", "P@h6", "P@h7"));
  EXPECT_THAT(MovesFrom("4k3/P7/8/8/8/8/8/8/4K3 w", "a8"), SizeIs(4));
  EXPECT_THAT(LegalMoves(OnBoardA(fen, "card:Kh").game()),
              AllOf(Not(Contains("gift:extra-row")),
                    Not(Contains("gift:rotation")), Contains("gift:bacteria")));
}

TEST(EventsTest, BacteriaBreedAfterEachRoundAndFeedNobody) {
  Playthrough play = OnBoardA("7k/8/8/8/8/8/8/3R3K w",
                              "card:Kh gift:bacteria bacteria:none "
                              "bacteria:none bacteria:none bacteria:c4d4e4 "
                              "bacteria:none bacteria:none bacteria:none "
                              "bacteria:none card:6h Kg1 card:6h Kg8 "
                              "card:6h e4 card:6h");
  EXPECT_THAT(BoardFen(play.game(), 0),
              StartsWith("6k1/8/8/8/2(X)(X)(X)3/8/8/3R2K1"));
  ASSERT_OK(PlayText(play, "e5"));
  EXPECT_THAT(BoardFen(play.game(), 0),
              StartsWith("6k1/8/8/3(X)4/3(X)4/3(X)4/8/3R2K1"));
  for (const char* action : {"card:4h", "Rxd3"})
    ASSERT_OK(PlayText(play, action));
  EXPECT_THAT(FenOf(play.game()),
              AllOf(HasSubstr("/3R4/8/6K1[]"), HasSubstr("RNBQKBNR[]")));
  EXPECT_THAT(MovesFrom("7k/6(X)1/8/8/8/8/8/K7 b", "h8"), Contains("h8g7"));
}

TEST(EventsTest, EachEmptySquareIsSeededOneTimeInFour) {
  const Playthrough play =
      OnBoardA("7k/8/8/8/8/8/8/RNB3NK w", "card:Kh gift:bacteria");
  EXPECT_THAT(LegalMoves(play.game()), SizeIs(8));
  EXPECT_FLOAT_EQ(play.game().Probability(
                      ParseAction(play.game(), "bacteria:d1f1").value()),
                  3.0F / 64);
}

TEST(EventsTest, ARotationTurnsClockwiseAndPromotes) {
  Playthrough play =
      OnBoardA("4k2r/8/8/8/8/7P/P7/4K3 w k", "card:Kh gift:rotation");
  EXPECT_THAT(
      LegalMoves(play.game()),
      ElementsAre("promote:b8b", "promote:b8n", "promote:b8q", "promote:b8r"));
  ASSERT_OK(PlayText(play, "promote:b8n"));
  EXPECT_THAT(BoardFen(play.game(), 0),
              StartsWith("1N~6/8/8/8/K6k/8/8/2P4r[] w - -"));
  EXPECT_THAT(MovesFrom(BoardFen(play.game(), 0), "c1"), ElementsAre("c1c2"));
}

TEST(EventsTest, AKingThatAnEventExposesMayBeTaken) {
  const Outcome taken =
      OnBoardA("k3N2R/8/8/8/8/8/8/4K3 w", "card:Kh gift:cylinder card:4h h8a8")
          .game()
          .outcome();
  EXPECT_EQ(taken.result, Result::kWhiteWins);
  EXPECT_EQ(taken.points(), 2);
}

TEST(CardsTest, AMatedPlayerCanStillDrawABomb) {
  const Playthrough play = OnBoardA("6rk/6pp/8/8/8/8/8/K7[N] w",
                                    "card:2h N@f7 card:Kd gift:O card:3s");
  EXPECT_FALSE(play.game().outcome().over());
  EXPECT_THAT(LegalMoves(play.game()),
              AllOf(Contains("A:O@e7"), testing::Each(StartsWith("A:O@"))));
}

TEST(CardsTest, RanksGoRoundTheClassesAndBlackSuitsAreWorst) {
  for (const auto& [card, roll] :
       std::vector<std::pair<std::string, std::string>>{{"Ah", "1"},
                                                        {"7d", "1"},
                                                        {"8s", "2-worst"},
                                                        {"10c", "4-worst"},
                                                        {"Jh", "5"},
                                                        {"Qs", "6-worst"}}) {
    EXPECT_THAT(FenOf(Play(Load("delirious"), "", "card:" + card).game()),
                EndsWith(" roll:" + roll));
  }
}

TEST(CardsTest, AStalematedPlayerPassesAndFourPassesDraw) {
  // Pyramids wall in all four kings.
  Playthrough play =
      Play(Load("delirious"), "k(Y)6/(Y)(Y)6/8/8/8/8/(Y)(Y)6/K(Y)6 w");
  for (int seat = 0; seat < 4; ++seat) {
    EXPECT_FALSE(play.game().outcome().over());
    ASSERT_OK(PlayText(play, "card:6h"));
    ASSERT_OK(PlayText(play, "pass"));
  }
  EXPECT_EQ(play.game().outcome().result, Result::kDraw);
}

TEST(ScoringTest, CountsTheMoveAndWhatTheMateNeeds) {
  EXPECT_EQ(Judged(After("6k1/5ppp/8/8/8/8/8/R6K w", "Ra8")).points(), 2);
  // A pyramid takes the king's last square.
  EXPECT_EQ(Judged(After("6k1/5pp(Y)/8/8/8/8/8/R6K w", "Ra8")).points(), 3);
  // A camel that has nothing to do with it.
  EXPECT_EQ(Judged(After("6k1/5ppp/8/8/8/8/8/R(L)5K w", "Ra8")).points(), 2);
  // A mage steps aside from a rook's line.
  EXPECT_EQ(Judged(After("R(W)4k1/5ppp/8/8/8/8/8/7K w", "b8b7")).points(), 4);
}

TEST(GiftTableTest, RefusesWhatCannotWork) {
  for (
      const auto& [text, cure] :
      std::vector<std::pair<std::string, std::string>>{
          {"gifts { effect: CLOAK }", "deck: true"},
          {"dice { deck: true }", "need `gifts`"},
          {R"(dice { deck: true } gifts { pieces: ["rook"] })",
           "drops { enabled: true }"},
          {"dice { deck: true } gifts { effect: BACTERIA }", "lives: true"},
          {"dice { deck: true } gifts { effect: RING } gifts { effect: RING }",
           "listed twice"},
          {R"(pieces { name: "m" letter: "M" moves: "Q" petrifies_to: "rook" })",
           "ownerless"},
          {"hidden { enemy_pieces: true } captures { to_hand: true }",
           "umpire has no calls"},
          {"teams { enabled: true } turns { progressive: true }",
           "remove one"}}) {
    EXPECT_THAT(
        ErrorOf(ParseVariant("parent: \"chess\"\n" + text, "my.textproto")),
        AllOf(HasSubstr("my.textproto:2: "), HasSubstr(cure)));
  }
}

// Notes what an action shows of the gifts' use.
void NoteUse(const Game& game, Action action, std::set<std::string>& used) {
  const Rules& rules = game.rules();
  if (action.refused()) used.insert("ring refuses");
  if (action.type() == Action::kGift)
    used.insert("gift " + rules.gifts[action.to()].name);
  if (action.type() == Action::kPromotion) used.insert("rotation promotes");
  if (action.type() == Action::kPick) used.insert("pick");
  if (action.type() == Action::kDrop)
    used.insert("drop " + rules.kinds[action.piece()].name);
  if (!action.is_move() || action.type() == Action::kDrop) return;
  const wildzero::Setup setup = game.Snapshot(game.board());
  const PieceRules& piece = rules.sides[game.side()].pieces[action.piece()];
  const int files = std::abs(rules.board.FileOf(action.to()) -
                             rules.board.FileOf(action.from()));
  const bool is_king = Has(rules.sides[game.side()].royals, action.piece());
  const Piece& victim = setup.board[action.to()];
  if (is_king && files == 7 && piece.cylindrical)
    used.insert("cylinder crossed");
  if (is_king && files == 2 && !action.castles()) used.insert("jumper hops");
  if (rules.board.ranks == 9 && rules.board.RankOf(action.to()) == 4)
    used.insert("extra row entered");
  if (victim.empty()) return;
  if (Has(victim.marks, kCloak)) used.insert("cloak overcome");
  used.insert("taken by " + rules.kinds[action.piece()].name);
  used.insert("took " + rules.kinds[victim.kind].name);
}

// WILDZERO_SOAK_GAMES asks for more games than this takes a moment for.
TEST(SoakTest, RandomGamesEndAndUseEveryGift) {
  const char* asked = std::getenv("WILDZERO_SOAK_GAMES");
  const int games = asked == nullptr ? 300 : std::stoi(asked);
  const VariantPtr variant = Load("delirious");
  std::set<std::string> used;
  for (int seed = 0; seed < games; ++seed) {
    Random random(seed);
    const std::unique_ptr<Game> game =
        NewGame(*variant, variant->FixedStart()).value();
    for (int actions = 0; !game->outcome().over(); ++actions) {
      ASSERT_LT(actions, 20000) << FenOf(*game);
      const Action action = RandomTry(*game, random);
      NoteUse(*game, action, used);
      game->Apply(action);
    }
    ASSERT_EQ(FenOf(*NewGame(*variant, FenOf(*game)).value()), FenOf(*game));
  }
  for (const Gift& gift : variant->rules().gifts) {
    EXPECT_THAT(used, Contains("gift " + gift.name));
    for (const Kind kind : gift.pieces)
      EXPECT_THAT(used, Contains("drop " + variant->rules().kinds[kind].name));
  }
  EXPECT_THAT(used,
              IsSupersetOf({"ring refuses", "cloak overcome", "jumper hops",
                            "cylinder crossed", "extra row entered",
                            "took bacterium", "rotation promotes", "pick",
                            "taken by medusa", "taken by mage"}));
  EXPECT_THAT(used, Not(Contains("took pyramid")));
}

}  // namespace
}  // namespace wildzero
