// The worked examples and the sample game of the published rules.
#include <algorithm>
#include <map>

#include "engine/notation/move_entry.h"
#include "engine/notation/pgn.h"
#include "engine/variants/pgn_replayer.h"
#include "tests/support/delirious.h"

namespace wildzero {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

std::string Start(std::string_view hand) {
  return absl::StrCat(kStartPieces, "[", hand, "] w KQkq - 0 1");
}

const Playthrough& SampleGame() {
  static const Playthrough& play = *new Playthrough([] {
    PgnReader reader(LineReader::Open("samples/delirious-1995.bpgn").value());
    return PgnReplayer(nullptr)
        .Replay(reader, reader.Next().value_or(PgnGame()))
        .value();
  }());
  return play;
}

// Once all that came of that card has been played.
std::string AfterCard(int card, int board) {
  const std::unique_ptr<Game> game = SampleGame().start().Clone();
  for (const Action action : SampleGame().actions()) {
    if (action.type() == Action::kCard && card-- == 0) break;
    game->Apply(action);
  }
  return BoardFen(*game, board);
}

std::string WithWhiteToMove(const std::string& fen) {
  return fen.substr(0, fen.find(' ')) + " w";
}

// The listed positions have no promoted marks, and hands in any order.
std::pair<std::string, std::map<std::string, int>> Comparable(std::string fen) {
  std::erase(fen, '~');
  std::map<std::string, int> hand;
  for (size_t i = fen.find('[') + 1; fen[i] != ']';) {
    const size_t length = fen[i] == '(' ? fen.find(')', i) + 1 - i : 1;
    ++hand[fen.substr(i, length)];
    i += length;
  }
  return {fen.substr(0, fen.find('[')), hand};
}

TEST(SampleGameTest, AgreesWithEveryListedPosition) {
  const auto rows = ReadTable("tests/data/delirious-1995.tsv");
  ASSERT_THAT(rows, SizeIs(18));
  for (const std::vector<std::string>& row : rows) {
    for (const int board : {0, 1}) {
      EXPECT_EQ(Comparable(AfterCard(std::stoi(row[0]), board)),
                Comparable(row[1 + board]))
          << "card " << row[0];
    }
  }
}

TEST(SampleGameTest, EndsInAMateWorthOnePoint) {
  EXPECT_TRUE(IsMate(AfterCard(64, 1)));
  const Outcome outcome = SampleGame().game().outcome();
  EXPECT_EQ(outcome.result, Result::kWhiteWins);
  EXPECT_EQ(outcome.ending, Ending::kCheckmate);
  EXPECT_EQ(outcome.points(), 1);
}

TEST(CasesTest, Case1ACaptureCanBeDroppedByThePartner) {
  Playthrough play = Play(Load("bughouse"));
  for (const char* move : {"A:e4", "A:d5", "A:exd5", "B:Nf3", "B:P@e5"}) {
    ASSERT_OK(PlayText(play, move, MoveOrder::kAny));
  }
  EXPECT_THAT(
      BoardFen(play.game(), 1),
      StartsWith("rnbqkbnr/pppppppp/8/4p3/8/5N2/PPPPPPPP/RNBQKB1R[] w"));
}

TEST(CasesTest, Case2TheDieFiltersMoves) {
  EXPECT_THAT(LegalMoves(Play(Load("dice"), "", "roll:4").game()), SizeIs(20));
  EXPECT_THAT(LegalMoves(Play(Load("dice"), "", "roll:2").game()),
              ElementsAre("b1a3", "b1c3", "g1f3", "g1h3"));
}

TEST(CasesTest, Case3TheOpponentPicks) {
  const Playthrough play = Play(Load("worst-move"), "", "roll:4-worst");
  EXPECT_EQ(play.game().chooser(), kBlack);
  EXPECT_THAT(LegalMoves(play.game()), SizeIs(20));
  EXPECT_EQ(Play(Load("worst-move"), "",
                 "roll:4-worst f3 roll:1 e5 roll:1-worst g4 roll:5 Qh4")
                .game()
                .outcome()
                .result,
            Result::kBlackWins);
}

TEST(CasesTest, Cases4And5FourSeatsInOrder) {
  Playthrough play = Play(Load("bughouse-worst-move"), "",
                          "roll:3 A:e4 roll:5-worst A:f5 roll:2 B:Nc3 "
                          "roll:4-worst B:f6 roll:3-worst A:Ba6 "
                          "roll:2-worst A:Nf6 roll:4 B:Rb1 roll:1-worst B:g5 "
                          "roll:4-worst A:Ke2 roll:3 A:bxa6");
  EXPECT_THAT(
      BoardFen(play.game(), 0),
      StartsWith("rnbqkb1r/p1ppp1pp/p4n2/5p2/4P3/8/PPPPKPPP/RNBQ2NR[] w kq"));
  EXPECT_THAT(
      BoardFen(play.game(), 1),
      StartsWith("rnbqkbnr/ppppp2p/5p2/6p1/8/2N5/PPPPPPPP/1RBQKBNR[B] w Kkq"));
  ASSERT_OK(PlayText(play, "roll:6"));
  ASSERT_OK(PlayText(play, "B:B@h5"));
  EXPECT_EQ(play.game().outcome().result, Result::kBlackWins);
  EXPECT_EQ(play.game().outcome().points(), 1);
}

TEST(CasesTest, Case6ACamelMatesAtOnce) {
  std::vector<std::string> mates = MovesAfter(Start("(L)"), "card:4h", "L@");
  std::erase_if(mates, [](const std::string& drop) {
    return !IsMate(After(Start("(L)"), drop));
  });
  EXPECT_THAT(mates, ElementsAre("L@d5", "L@f5"));
  EXPECT_EQ(
      OnBoardA(Start("(L)"), "card:4h L@f5 card:Ah").game().outcome().points(),
      2);
}

TEST(CasesTest, Case7APyramidBlocksAPawn) {
  EXPECT_THAT(
      MovesFrom("rnbqkbnr/pppppppp/8/8/8/4(Y)3/PPPPPPPP/RNBQKBNR w", "e2"),
      IsEmpty());
}

TEST(CasesTest, Case8ABombOpensLines) {
  const Playthrough play =
      OnBoardA("rnbqkbnr/pppppppp/8/1B6/8/8/PPPPQPPP/RNB1K1NR[(O)] w",
               "card:6h O@d6 card:6h");
  EXPECT_THAT(BoardFen(play.game(), 0),
              StartsWith("rnbqkbnr/pp3ppp/8/1B6/8/8/PPPPQPPP/RNB1K1NR[] b"));
  EXPECT_THAT(BoardFen(play.game(), 1), HasSubstr("[]"));
  EXPECT_EQ(play.game().outcome().ending, Ending::kCheckmate);
  EXPECT_EQ(play.game().outcome().points(), 3);
}

TEST(CasesTest, Case9ACompoundHasTheClassOfItsBase) {
  const std::string fen = Start("(Pl)(Brl)");
  for (const char* card : {"card:3h", "card:4h", "card:5h", "card:6h"}) {
    EXPECT_THAT(MovesAfter(fen, card), IsSupersetOf({"Brl@f5", "Brl@d5"}))
        << card;
  }
  for (const char* card : {"card:Ah", "card:2h"})
    EXPECT_THAT(MovesAfter(fen, card, "Brl"), IsEmpty());
  EXPECT_TRUE(IsMate(After(fen, "Brl@f5")));
  EXPECT_TRUE(IsMate(After(fen, "Brl@d5")));
}

TEST(CasesTest, Case10APawnAndASquareSaveBlack) {
  std::string fen = AfterCard(5, 1);
  fen.insert(fen.find(']'), "(Brl)");
  EXPECT_THAT(MovesFrom(After(fen, "Brl@f5"), ""), ElementsAre("e6f5", "e8e7"));
}

TEST(CasesTest, Case11AnIntelligentPieceChoosesItsOwnSquare) {
  const std::string fen = AfterCard(10, 0);
  EXPECT_THAT(MovesAfter(fen, "card:4s"), ElementsAre("pick:Rci@"));
  EXPECT_EQ(OnBoardA(fen, "card:4s").game().chooser(), kBlack);
  EXPECT_EQ(OnBoardA(fen, "card:4s pick:Rci@").game().chooser(), kWhite);
  EXPECT_THAT(MovesAfter(fen, "card:4s pick:Rci@"),
              testing::AllOf(SizeIs(30), testing::Each(StartsWith("Rci@"))));
}

TEST(CasesTest, Case12MissedMates) {
  EXPECT_TRUE(IsMate(After(AfterCard(17, 1), "exd5 Brl@f5")));
  EXPECT_TRUE(IsMate(After(AfterCard(22, 1), "Brl@f5")));
}

TEST(CasesTest, Case13ACylindricalPawnCapturesRoundTheBack) {
  EXPECT_THAT(MovesFrom(AfterCard(30, 0), "h6"), ElementsAre("h6a7"));
}

TEST(CasesTest, Case14TheCompoundGuardsTheQueen) {
  EXPECT_TRUE(IsMate(After(AfterCard(50, 0), "g5f5 Qxf5 Q@e8")));
}

TEST(CasesTest, Case15ACylindricalQueenMatesRoundTheBack) {
  EXPECT_TRUE(IsMate(After(WithWhiteToMove(AfterCard(57, 0)), "b8g8")));
  EXPECT_THAT(MovesFrom(After(AfterCard(62, 0), "b8g8"), ""), Contains("f6g8"));
}

TEST(CasesTest, Case16CylindricalPieces) {
  EXPECT_THAT(MovesFrom("3k4/8/8/8/8/8/8/(Bc)2K4 w", "a1"), Contains("a1h2"));
  EXPECT_THAT(MovesFrom("3k4/8/8/8/8/8/8/(Nc)2K4 w", "a1"),
              ElementsAre("a1b3", "a1c2", "a1g2", "a1h3"));
}

TEST(CasesTest, Case17AReflectiveBishop) {
  EXPECT_THAT(MovesFrom("1k6/8/8/8/8/5(Br)2/8/K7 w", "f3"),
              IsSupersetOf({"f3g4", "f3h5", "f3g6", "f3f7"}));
}

TEST(CasesTest, Case18APawnCamel) {
  EXPECT_THAT(MovesFrom("k7/8/8/2pp1pp1/4(Pl)3/8/8/K7 w", "e4"),
              ElementsAre("e4c5", "e4e5", "e4g5"));
}

TEST(CasesTest, Case19AJumper) {
  EXPECT_THAT(MovesFrom("k7/8/8/8/8/2n5/2(P*)5/7K w", "c2"),
              ElementsAre("c2c4"));
  EXPECT_THAT(MovesFrom("k7/8/8/8/8/2n5/2P5/7K w", "c2"),
              Not(Contains("c2c4")));
}

TEST(CasesTest, Case20ADropBesideAPawn) {
  for (const char* drop : {"Q@f7", "B@f7"}) {
    EXPECT_TRUE(IsMate(
        After("rnbqkbnr/ppppp1pp/4Pp2/8/8/8/PPPPPPPP/RNBQKBNR[QB] w", drop)));
  }
}

}  // namespace
}  // namespace wildzero
