#include <sstream>

#include "absl/strings/str_split.h"
#include "engine/notation/piece_guide.h"
#include "engine/protocol/conversation.h"
#include "engine/protocol/xboard_clock.h"
#include "engine/protocol/xboard_text.h"
#include "engine/util/text.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::Not;

constexpr std::string_view kBackRankMate = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

template <typename... Pieces>
std::string Answers(const Pieces&... pieces) {
  std::istringstream input(absl::StrCat(pieces...));
  std::ostringstream output;
  EngineSetup setup{nullptr, "", Load("chess")};
  setup.find_variants = [](const std::string&) {
    return BadInput("no such file");
  };
  Converse(setup, Dialect::kUci, input, output);
  return output.str();
}

size_t CountOf(const std::string& text, std::string_view part) {
  return std::vector<std::string_view>(absl::StrSplit(text, part)).size() - 1;
}

TEST(UciTest, PlaysTheVariantThatItIsSet) {
  EXPECT_THAT(
      Answers("uci\r\nsetoption name UCI_Variant value kingofthehill\nisready\n"
              "position fen 7k/8/8/8/8/8/2K5/8 w - - 0 1 moves c2c3 h8h7\ngo "
              "nodes 500\n"),
      AllOf(HasSubstr(" var 3check"), HasSubstr("uciok\n"),
            HasSubstr("readyok\n"), HasSubstr("score mate 1 "),
            HasSubstr("bestmove c3d4\n")));
}

TEST(UciTest, OutlivesBadLinesAndStopsWhenTold) {
  EXPECT_THAT(
      Answers(
          "nonsense\nsetoption name Hash value lots\nposition startpos moves "
          "e2e5\ngo\n"
          "position startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8\n"
          "go infinite\njoho isready\nstop\n"),
      AllOf(HasSubstr("'e2e5' is not a legal move"),
            HasSubstr("bestmove (none)\n"),
            ContainsRegex("readyok\n.*bestmove [a-h][12]")));
}

TEST(UciTest, SearchesOnlyTheMovesGivenAndThenAllAgain) {
  const std::string output = Answers(
      "setoption name MultiPV value 5\nsetoption name UCI_ShowWDL value "
      "true\nposition fen ",
      kBackRankMate, "\ngo searchmoves e1e2 a1a2 nodes 100\ngo nodes 500\n");
  const std::string first = output.substr(0, output.find("bestmove") + 13);
  EXPECT_THAT(first, AllOf(HasSubstr("multipv 2"), Not(HasSubstr("multipv 3")),
                           ContainsRegex("bestmove (e1e2|a1a2)")));
  EXPECT_THAT(output, AllOf(HasSubstr("score mate 1 wdl 1000 0 0"),
                            EndsWith("bestmove a1a8\n")));
}

TEST(UciTest, APonderingSearchMovesOnceAndOnlyWhenTold) {
  for (const std::string ending : {"ponderhit", "stop"}) {
    const std::string output =
        Answers("position fen ", kBackRankMate,
                "\ngo ponder nodes 500\nisready\n", ending, "\nponderhit\n");
    EXPECT_EQ(CountOf(output, "bestmove"), 1);
    EXPECT_THAT(output, ContainsRegex("readyok\n.*bestmove"));
  }
  EXPECT_THAT(Answers("go nodes 500\n"),
              ContainsRegex("bestmove [a-h][12].. ponder [a-h][78]"));
}

TEST(UciTest, AlphaBetaSearchesToTheDepthThatIsAsked) {
  EXPECT_THAT(
      Answers("uci\nsetoption name Search value best\nsetoption name Search "
              "value AlphaBeta\nsetoption name MultiPV value 2\nposition fen ",
              kBackRankMate, "\ngo depth 3\n"),
      AllOf(HasSubstr("Search type combo default auto var auto var mcts"),
            HasSubstr("use auto, mcts or alphabeta"),
            HasSubstr("depth 3 multipv 1 score mate 1 "),
            HasSubstr("depth 3 multipv 2 score cp 0 "),
            EndsWith("bestmove a1a8\n")));
}

TEST(UciTest, WithHiddenPiecesItShowsOnlyTheTriesThatAreAsked) {
  EXPECT_THAT(
      Answers("setoption name UCI_Variant value kriegspiel\nsetoption name "
              "MultiPV value 3\nposition startpos moves e2e4 e7e5\ngo nodes 60 "
              "searchmoves e4e5 g1f3\n"),
      AllOf(HasSubstr(" pv e4e5"), HasSubstr(" pv g1f3"),
            Not(HasSubstr("multipv 3"))));
}

TEST(UciTest, TakesTheOptionsOfABot) {
  const std::string output = Answers(
      "setoption name Move Overhead value 100\nsetoption name Threads value 4\n"
      "setoption name Hash value 512\nsetoption name SyzygyPath value "
      "./syzygy/\n"
      "setoption name Ponder value true\nsetoption name UCI_LimitStrength "
      "value true\n"
      "setoption name UCI_Elo value 1400\ngo nodes 5000\n");
  EXPECT_THAT(output, AllOf(HasSubstr("SyzygyPath is ignored"),
                            Not(HasSubstr("error")), HasSubstr(" nodes 63 ")));
}

TEST(ProtocolTest, NoLineKillsIt) {
  const std::vector<std::string_view> words = SplitWords(
      "uci go position startpos fen moves setoption name value Threads MultiPV "
      "UCI_Variant "
      "VariantPath wtime btime movetime depth searchmoves ponder ponderhit "
      "stop infinite new force "
      "variant atomic wildebeest dice usermove setboard undo remove level st "
      "time nps analyze "
      "exit ping option playother result e2e4 e7e5 O-O 8/8 w 0 3 -1 1e99 nan = "
      "\xff");
  for (uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const bool xboard = seed % 2 == 0;
    std::string lines = xboard ? "xboard\n" : "uci\n";
    for (int line = 0; line < 150; ++line) {
      for (int i = RandomIndex(random, 5); i >= 0; --i)
        absl::StrAppend(&lines, words[RandomIndex(random, words.size())],
                        i > 0 ? " " : "\n");
      lines += xboard ? "?\n" : "stop\n";
    }
    EXPECT_THAT(Answers(lines, xboard ? "exit\nping 7\n" : "isready\n"),
                EndsWith(xboard ? "pong 7\n" : "readyok\n"));
  }
}

TEST(XboardTest, AnnouncesItselfAndRepliesAsBlack) {
  const std::string output = Answers(
      "xboard\nprotover 2\nnew\nsd 2\nusermove e2e5\nusermove e2e4\nping 1\n");
  EXPECT_THAT(output,
              AllOf(ContainsRegex("variants=\"normal,.*,3check,.*wildebeest"),
                    Not(HasSubstr("kriegspiel")), HasSubstr("done=1\n"),
                    HasSubstr("Illegal move: e2e5\n"),
                    ContainsRegex("move [a-h][78][a-h][56]\npong 1\n")));
}

TEST(XboardTest, TakesBackAnalysesAndEndsAGame) {
  EXPECT_THAT(
      Answers(
          "xboard\nnew\nforce\nsetboard ", kBackRankMate,
          "\nusermove e1e2\ng8f8\nremove\nanalyze\n.\nexit\npost\nsd 5\ngo\n"),
      AllOf(ContainsRegex("1 100001 [0-9]+ [0-9]+ a1a8\n"),
            EndsWith("move a1a8\n1-0 {checkmate}\n")));
  EXPECT_THAT(
      Answers("xboard\nsetboard nonsense\nusermove e2e4\nvariant dice\nfoo\n"),
      AllOf(HasSubstr("tellusererror"), HasSubstr("Illegal move: e2e4"),
            HasSubstr("cannot play it")));
}

TEST(XboardTest, APositionAloneStartsNoSearch) {
  EXPECT_EQ(
      Answers("xboard\nnew\nsetboard 4k3/p7/8/8/8/8/8/4K3 b - - 0 1\nping 1\n"),
      "pong 1\n");
}

TEST(XboardTest, DefinesOnlyWhatTheGuiDoesNotKnow) {
  EXPECT_EQ(Answers("xboard\nnew\nvariant atomic\n"), "");
  EXPECT_THAT(
      Answers("xboard\nnew\nvariant wildebeest\n"),
      AllOf(ContainsRegex(
                R"(setup \(PNBRQ\.{19}C\.{6}W\.+Kp.*k\) 11x10\+0_fairy rnccw)"),
            HasSubstr("piece W NC\n"), ContainsRegex("piece P .*ifmW3")));
}

TEST(XboardTest, TenRanksCountFromZeroAndEveryMoveReadsBack) {
  const Playthrough start =
      Play(Load("wildebeest"), "5k5/11/11/11/11/11/11/11/11/R4K4R w KQ - 0 1");
  EXPECT_EQ(ParseXboardMove(start.game(), "a0a9")->to(), 99);
  EXPECT_TRUE(ParseXboardMove(start.game(), "f0g0,k0f0")->castles());
  EXPECT_FALSE(ParseXboardMove(start.game(), "f0g0")->castles());
  for (const char* name :
       {"wildebeest", "chess960", "crazyhouse", "capablanca"}) {
    Random random(1);
    Playthrough play = Play(Load(name));
    for (int ply = 0; ply < 120 && !play.game().outcome().over(); ++ply) {
      const Action move = play.game().RandomAction(random);
      EXPECT_EQ(
          ParseXboardMove(play.game(), XboardMove(play.game(), move)).value(),
          move);
      play.Apply(move);
    }
  }
}

TEST(XboardTest, ReadsTimeControls) {
  XboardClock clock;
  EXPECT_TRUE(clock.Set(SplitWords("level 2 0:30 0")));
  EXPECT_EQ(clock.Limits(0, {}).usual_time, absl::Seconds(15));
  EXPECT_TRUE(clock.Set(SplitWords("time 1000")));
  EXPECT_EQ(clock.Limits(1, {}).time, absl::Seconds(9));
  EXPECT_TRUE(clock.Set(SplitWords("st 8")) &&
              clock.Set(SplitWords("nps 10000")));
  EXPECT_EQ(clock.Limits(0, absl::Seconds(1)).simulations, 80000);
  EXPECT_FALSE(clock.Set(SplitWords("st soon")));
}

TEST(PieceGuideTest, NamesLooksAndMovesFromTheRules) {
  const Rules& rules = Load("wildebeest")->rules();
  std::vector<std::string_view> looks(rules.kind_count());
  for (Kind kind = 0; kind < rules.kind_count(); ++kind)
    looks[kind] = LookOf(rules, kind);
  EXPECT_THAT(looks, ElementsAre("pawn", "knight", "bishop", "rook", "queen",
                                 "king", "camel", "gnu"));
  EXPECT_THAT(ExplainPiece(rules, 6),
              ElementsAre("Moves by a leap of 3 by 1."));
  EXPECT_THAT(
      ExplainPiece(Load("chess")->rules(), 0),
      ElementsAre("Moves one square straight forwards, without capturing.",
                  "Captures one square diagonally forwards.",
                  "Moves up to 2 squares straight forwards from rank 2, "
                  "without capturing.",
                  "Promotes on rank 8 to knight or bishop or rook or queen."));
}

}  // namespace
}  // namespace wildzero
