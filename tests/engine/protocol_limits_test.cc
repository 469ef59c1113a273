// Searches that must end, and what must not be played after a refusal.
#include <sstream>

#include "engine/protocol/conversation.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::Not;

absl::StatusOr<std::vector<VariantOffer>> FindVariants(
    const std::string& path) {
  ASSIGN_OR_RETURN(const VariantPtr variant, LoadVariant(path));
  return std::vector{OfferOf(variant)};
}

template <typename... Pieces>
std::string Answers(const Pieces&... pieces) {
  std::istringstream input(absl::StrCat(pieces...));
  std::ostringstream output;
  Converse({nullptr, "", Load("chess"), {}, FindVariants}, Dialect::kUci, input,
           output);
  return output.str();
}

auto Refuses(const std::string& reason) {
  return AllOf(HasSubstr(reason), EndsWith("bestmove (none)\n"));
}

auto Moves() { return ContainsRegex("bestmove [a-h][1-8]"); }

TEST(GoTest, MateEndsByItselfWhereThereIsNone) {
  // An endless search would be cut short by the end of the input.
  EXPECT_THAT(Answers("go mate 1\n"),
              AllOf(HasSubstr(" nodes 8192 "), Moves()));
}

TEST(GoTest, MateFindsMorphysZugzwang) {
  EXPECT_THAT(
      Answers("setoption name Search value alphabeta\n"
              "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\ngo mate 2\n"),
      AllOf(HasSubstr("score mate 2 "), EndsWith("bestmove a1a6\n")));
}

TEST(GoTest, PerftGivesEachMovesCountAndTheTotal) {
  EXPECT_THAT(Answers("go perft 3\n"),
              AllOf(HasSubstr("e2e4: 600\n"), HasSubstr("g1f3: 440\n"),
                    EndsWith("\n\nNodes searched: 8902\n\n"),
                    Not(HasSubstr("bestmove"))));
  EXPECT_EQ(Answers("position startpos moves f3 e5 g4 Qh4\ngo perft 2\n"),
            "\nNodes searched: 0\n\n");
}

TEST(GoTest, LimitsThatCannotBeReadAreRefused) {
  EXPECT_THAT(Answers("go depth\n"), Refuses("a number after 'depth'"));
  EXPECT_THAT(Answers("go movetime 5s\n"),
              Refuses("a number after 'movetime'"));
  EXPECT_THAT(Answers("go perft 99\n"), Refuses("from 1 to 30"));
  EXPECT_THAT(Answers("go searchmoves e2e5 nodes 9\n"),
              Refuses("'e2e5' is not a legal move"));
  EXPECT_THAT(Answers("go nodes 1e2\n"), HasSubstr(" nodes 100 "));
}

TEST(RefusalTest, NothingIsPlayedUntilARefusedOptionIsPutRight) {
  for (const auto& [option, bad, good] :
       {std::tuple("UCI_Variant", "atomik", "atomic"),
        std::tuple("VariantPath", "missing.textproto", "<empty>"),
        std::tuple("Config", "missing.textproto", "<empty>")}) {
    const std::string set = absl::StrCat("setoption name ", option, " value ");
    const std::string refused =
        absl::StrCat(set, bad, "\nucinewgame\nposition startpos\ngo nodes 9\n");
    EXPECT_THAT(Answers(refused), Refuses("was refused")) << option;
    EXPECT_THAT(Answers(refused, set, good, "\ngo nodes 9\n"), Moves())
        << option;
  }
}

TEST(RefusalTest, AVariantMayBeNamedBeforeItsPath) {
  const Path file =
      WriteScratchFile("mine.textproto", "parent: \"pawn-one-square\"");
  EXPECT_THAT(Answers("setoption name UCI_Variant value mine\n"
                      "setoption name VariantPath value ",
                      file.string(), "\ngo perft 1\n"),
              HasSubstr("Nodes searched: 12\n"));
}

TEST(RefusalTest, AMisspeltPositionIsNotTheStart) {
  for (const char* rest : {"startpos e2e4", "k7/8/8/8/8/8/8/KR6 w", "fen",
                           "fen moves e2e4", "start"}) {
    EXPECT_THAT(Answers("position ", rest, "\ngo nodes 9\n"),
                Refuses("write `position startpos`"));
  }
}

TEST(RefusalTest, XboardPlaysNoPositionOfARefusedVariant) {
  for (const char* line :
       {"variant atomik", "variant dice", "option Config=missing.textproto"}) {
    EXPECT_THAT(
        Answers("xboard\nnew\n", line,
                "\nsetboard k7/8/8/8/8/8/8/KR6 w - - 0 1\nsd 1\ngo\nhint\n"),
        AllOf(HasSubstr("tellusererror"), Not(HasSubstr("move ")),
              Not(HasSubstr("Hint"))))
        << line;
  }
  EXPECT_THAT(Answers("xboard\nvariant atomik\nnew\nsd 1\ngo\n"),
              HasSubstr("\nmove "));
}

TEST(UciTest, TakesCrLineEndsAndANullMove) {
  EXPECT_THAT(Answers("isready\rposition startpos moves 0000\rgo perft 1\r"),
              AllOf(HasSubstr("readyok\n"), HasSubstr("e7e5: 1\n")));
}

}  // namespace
}  // namespace wildzero
