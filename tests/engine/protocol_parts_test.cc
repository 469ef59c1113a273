// Walls, turns of several moves, passes and gating, in the protocols and in
// PGN.
#include <sstream>

#include "absl/strings/str_split.h"
#include "engine/notation/pgn.h"
#include "engine/notation/piece_guide.h"
#include "engine/protocol/conversation.h"
#include "engine/protocol/xboard_text.h"
#include "engine/variants/start.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::Each;
using testing::EndsWith;
using testing::MatchesRegex;
using testing::Not;

constexpr char kWalledMove[] = "[a-h][1-8][a-h][1-8],[a-h][1-8][a-h][1-8]";

VariantPtr Parsed(std::string_view text) {
  return ParseVariant(text, "own.textproto").value();
}

std::string Answers(const VariantPtr& variant, const std::string& lines) {
  std::istringstream input(lines);
  std::ostringstream output;
  Converse({nullptr, "", variant}, Dialect::kUci, input, output);
  return output.str();
}

// The rest of the last line that has `key`.
std::vector<std::string> WordsAfter(const std::string& output,
                                    std::string_view key) {
  const size_t start = output.rfind(key) + key.size();
  return absl::StrSplit(output.substr(start, output.find('\n', start) - start),
                        ' ');
}

class SearchTest : public testing::TestWithParam<std::string> {
 protected:
  static std::string Go(const std::string& variant, const std::string& lines) {
    return Answers(Load(variant),
                   "setoption name Search value " + GetParam() + "\n" + lines);
  }
};

INSTANTIATE_TEST_SUITE_P(Both, SearchTest, testing::Values("mcts", "alphabeta"),
                         TestName);

TEST_P(SearchTest, AMoveComesWithItsWallUnderEveryLimit) {
  for (const std::string go :
       {"nodes 0", "nodes 300", "depth 1", "depth 4", "movetime 20",
        "wtime 500 btime 500", "infinite\nstop"}) {
    const std::string position = "position startpos moves e2e4,e4d5";
    const std::string output = Go("duck", position + "\ngo " + go + "\n");
    const std::string best = WordsAfter(output, "bestmove ")[0];
    EXPECT_THAT(best, MatchesRegex(kWalledMove)) << go;
    EXPECT_THAT(WordsAfter(output, " pv "), Each(MatchesRegex(kWalledMove)))
        << go;
    EXPECT_EQ(WordsAfter(output, " pv ")[0], best) << go;
    EXPECT_THAT(Go("duck", position + " " + best + "\n"), IsEmpty()) << go;
  }
}

TEST_P(SearchTest, TheWallIsChosenWithCare) {
  // No duck stops a queen next to the king, but one stops a distant rook.
  EXPECT_THAT(Go("duck",
                 "position fen k7/8/8/8/p7/8/P5q1/7K w - - 0 1\n"
                 "go nodes 20000 searchmoves a2a3\n"),
              HasSubstr("score mate -1 "));
  EXPECT_THAT(Go("duck",
                 "position fen k6r/8/8/8/8/8/P7/7K w - - 0 1\n"
                 "go nodes 20000 searchmoves a2a3\n"),
              ContainsRegex("bestmove a2a3,a3h[2-7]"));
}

TEST_P(SearchTest, MateCountsTurns) {
  EXPECT_THAT(
      Go("duck", "position fen k7/8/8/8/8/8/8/R6K w - - 0 1\ngo mate 1\n"),
      AllOf(HasSubstr("score mate 1 "), HasSubstr("bestmove a1a8,a8")));
  // The rook needs both moves to get round its pawn.
  const std::string output =
      Go("marseillais",
         "position fen 6k1/5ppp/8/8/8/8/P7/R3K3 w - - 0 9\ngo mate 1\n");
  EXPECT_THAT(output, HasSubstr("score mate 1 "));
  EXPECT_THAT(output, ContainsRegex("bestmove a1[b-d]1\n"));
}

TEST(UciTest, AMoveAndItsWallShareTheNodes) {
  EXPECT_THAT(Answers(Load("duck"), "go nodes 1000\n"),
              HasSubstr(" nodes 1000 "));
}

TEST(UciTest, PerftJoinsWallsToMoves) {
  // Twenty moves, each of which leaves 32 squares empty.
  EXPECT_THAT(
      Answers(Load("duck"), "go perft 1\n"),
      AllOf(HasSubstr("e2e4,e4e2: 1\n"), EndsWith("Nodes searched: 640\n\n")));
}

TEST(UciTest, SearchMovesMayHaveWalls) {
  EXPECT_THAT(Answers(Load("duck"), "go nodes 50 searchmoves h2h3,h3a5\n"),
              HasSubstr("bestmove h2h3,h3"));
}

TEST(UciTest, AWallMayStandForAMove) {
  const VariantPtr variant = Parsed(
      R"(parent: "chess" walls { placement: ANY_SQUARE instead_of_move: true })");
  EXPECT_THAT(
      Answers(variant, "position startpos moves a1a1,a1d5\ngo perft 1\n"),
      AllOf(HasSubstr("a7a7,a7e4: 1\n"), Not(HasSubstr("d7d5"))));
}

TEST(XboardTest, ListsOnlyWhatItCanShow) {
  for (const char* name : {"seirawan", "shogi", "makruk", "xiangqi"})
    EXPECT_TRUE(SuitsXboard(*Load(name))) << name;
  for (const char* name : {"duck", "amazons", "marseillais", "alice", "rifle"})
    EXPECT_FALSE(SuitsXboard(*Load(name))) << name;
  EXPECT_FALSE(SuitsXboard(
      *Parsed(R"(parent: "chess" pieces { name: "queen" moves: "t[FR]" })")));
}

TEST(XboardTest, WritesGatesAndPasses) {
  const auto moves = [](const Playthrough& play) {
    std::vector<std::string> texts;
    for (const Action move : play.game().Legal()) {
      texts.push_back(XboardMove(play.game(), move));
      EXPECT_EQ(ParseXboardMove(play.game(), texts.back()).value(), move);
    }
    return texts;
  };
  EXPECT_THAT(moves(Play(Load("seirawan"), "", "e4 e5 Nf3 Nf6 Be2 Be7")),
              testing::IsSupersetOf({"b1c3h", "e1g1", "e1g1e", "h1e1h"}));
  EXPECT_THAT(moves(Play(Load("janggi"))), Contains("@@@@"));
}

TEST(PieceGuideTest, ExplainsMovesThatTurn) {
  const auto explain = [](std::string_view moves) {
    const VariantPtr variant = Parsed(absl::StrCat(
        R"(parent: "chess" pieces { name: "pawn" moves: ")", moves, "\" }"));
    return ExplainPiece(variant->rules(), 0);
  };
  EXPECT_THAT(explain("t[FR]"),
              Contains("Moves one square diagonally, and may go on outwards "
                       "any distance straight."));
  EXPECT_THAT(explain("qN"),
              Contains("Moves by a leap of 2 by 1, and on in a circle."));
  EXPECT_THAT(explain("jD"),
              Contains("Moves by a leap of 2 straight, only over a piece."));
}

void ExpectRoundTrips(const VariantPtr& variant) {
  Random random(1);
  for (int game = 0; game < 8; ++game) {
    Playthrough play = Play(variant, DrawStart(*variant, random));
    while (!play.game().outcome().over() && play.actions().size() < 150)
      play.Apply(play.game().RandomAction(random));
    const std::string pgn =
        WritePgn(play, play.game().outcome().result, {}, "");
    PgnReader reader(LineReader::FromText(pgn, "game"));
    const auto read = ReplayAs(variant, reader, reader.Next().value());
    ASSERT_EQ(ErrorOf(read), "ok") << pgn;
    EXPECT_TRUE(read->actions() == play.actions()) << pgn;
  }
}

TEST(PgnTest, RandomGamesComeBackAsTheyWere) {
  for (const char* name : {"duck", "amazons", "seirawan", "minishogi", "janggi",
                           "makruk", "marseillais", "alice", "rifle"})
    ExpectRoundTrips(Load(name));
  for (
      const char* change : {
          R"(pieces { name: "queen" moves: "KNADcaKcabK" })",
          R"(walls { placement: ANY_SQUARE instead_of_move: true } turns { pass: ALWAYS })",
          R"(pieces { name: "pawn" promotion { to: "queen" region: "all" as_move: true } })",
          R"(pieces { name: "pawn" promotion { to: "knight" region: "all" turns_back: true } }
              captures { to_hand: true } drops { enabled: true either_form: true })",
      })
    ExpectRoundTrips(Parsed(absl::StrCat("parent: \"chess\" ", change)));
}

}  // namespace
}  // namespace wildzero
