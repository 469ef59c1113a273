// PGN and EPD as databases and servers write them.
#include "engine/notation/epd.h"
#include "engine/notation/pgn.h"
#include "engine/variants/opening_book.h"
#include "engine/variants/pgn_replayer.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::SizeIs;
using testing::StartsWith;

std::string Sample(const std::string& name) {
  return ReadFile("tests/data/faults/" + name, 1 << 20).value();
}

// For each game, "VARIANT PLIES FEN" or its error.
std::vector<std::string> Replayed(std::string_view text,
                                  const VariantPtr& given = nullptr) {
  PgnReader reader(LineReader::FromText(text, "f.pgn"));
  PgnReplayer replayer(given);
  std::vector<std::string> games;
  while (const std::optional<PgnGame> game = reader.Next()) {
    const auto play = replayer.Replay(reader, *game);
    games.push_back(play.ok()
                        ? absl::StrCat(play->variant()->name(), " ",
                                       play->plies(), " ", FenOf(play->game()))
                        : ErrorOf(play));
  }
  return games;
}

std::string WithEvent(std::string_view event, std::string_view moves) {
  return Replayed(absl::StrCat("[Event \"", event, "\"]\n", moves)).at(0);
}

TEST(EventTest, ANameThatSoundsLikeAVariantIsChess) {
  const std::vector<std::string> games = Replayed(Sample("event-names.pgn"));
  EXPECT_THAT(games, SizeIs(4));
  EXPECT_THAT(games, testing::Each(StartsWith("chess ")));
  EXPECT_THAT(WithEvent("FIDE rated Capablanca Open", "1. e4 *"),
              StartsWith("chess "));
}

TEST(EventTest, AServersWordCounts) {
  EXPECT_THAT(WithEvent("ICS unrated atomic match", "1. e4 *"),
              StartsWith("atomic "));
  EXPECT_THAT(WithEvent("Rated King of the Hill game", "1. e4 *"),
              StartsWith("king-of-the-hill "));
  EXPECT_THAT(WithEvent("ICC w16 3 0", "1. e4 *"), StartsWith("kriegspiel "));
  // The capture is compulsory, so this is a bad game and not one of chess.
  EXPECT_THAT(WithEvent("FICS rated losers game", "1. e4 d5 2. e5 *"),
              HasSubstr("'e5' is not a legal move"));
}

TEST(EventTest, AnyOtherNameCountsIfTheMovesBearItOut) {
  EXPECT_THAT(WithEvent("Crazyhouse Cup", "1. e4 d5 2. exd5 Qxd5 3. @e4 *"),
              StartsWith("crazyhouse "));
  EXPECT_THAT(WithEvent("Atomic Arena", "1. Nf3 a6 2. Ne5 a5 3. Nxf7 1-0"),
              StartsWith("atomic "));
}

TEST(PgnTest, ReadsAndWritesNullMoves) {
  const std::string end =
      "chess 4 rnbqkbnr/ppp1pppp/8/3p4/3PP3/8/PPP2PPP/RNBQKBNR w KQkq - 0 3";
  EXPECT_THAT(Replayed(Sample("null-move.pgn")), ElementsAre(end));
  for (const std::string null : {"--", "0000", "@@@@"})
    EXPECT_THAT(Replayed("1. e4 " + null + " 2. d4 d5 *"), ElementsAre(end));

  PgnReader reader(LineReader::FromText(Sample("null-move.pgn"), "f.pgn"));
  const Playthrough play =
      PgnReplayer(nullptr).Replay(reader, reader.Next().value()).value();
  EXPECT_THAT(WritePgn(play, Result::kOngoing, {}, ""),
              HasSubstr("1. e4 -- 2. d4 d5 *"));
}

TEST(PgnTest, ANullMoveDoesNotAnswerACheck) {
  EXPECT_THAT(Replayed("1. e4 f5 2. Qh5+ -- *"),
              ElementsAre(HasSubstr("the null move '--' is not possible")));
}

TEST(PgnTest, ReadsShuffledVariants) {
  const std::string castled =
      "atomic 1 1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 b kq - 1 1";
  EXPECT_THAT(Replayed(Sample("atomic960-tag.pgn")), ElementsAre(castled));
  EXPECT_THAT(
      Replayed("[Variant \"Crazyhouse960\"] 1. e4 *\n[Variant \"Three-check "
               "960\"] 1. e4 *\n"
               "[Variant \"Chess960\"] 1. e4 *"),
      ElementsAre(StartsWith("crazyhouse 1"), StartsWith("three-check 1"),
                  StartsWith("chess960 1")));
}

TEST(PgnTest, AnOverlongLineSpoilsOnlyItsGame) {
  const std::string filler(LineReader::kMaxLineBytes, 'x');
  const std::string good = "[Event \"b\"]\n\n1. d4 *\n\n";
  for (const std::string& bad :
       {"[Event \"a\"]\n\n1. e4 {" + filler + "} e5 *\n\n",
        "[Event \"a\"]\n\n1. e4 e5\n{" + filler + "\n[%clk 1:00]} 2. Nf3 *\n",
        "[Event \"a\"]\n[Site \"" + filler + "\"]\n[Round \"1\"]\n\n1. e4 *\n",
        "[Event \"a\"] 1. e4 {" + filler + "} *\n"}) {
    EXPECT_THAT(
        Replayed(good + bad + good + good),
        ElementsAre(StartsWith("chess 1"), HasSubstr("longer than the limit"),
                    StartsWith("chess 1"), StartsWith("chess 1")));
  }
}

std::string Opening(const std::string& variant, const std::string& line) {
  const auto book = ReadBook(Load(variant), WriteScratchFile("b.epd", line));
  return book.ok() ? book->at(0) : ErrorOf(book);
}

TEST(EpdTest, ReadsTheCountersFromTheirOperations) {
  const std::string fen = "k7/8/8/8/8/8/8/KR6 w - - ";
  EXPECT_EQ(Opening("chess", fen + "hmvc 98; fmvn 70;"), fen + "98 70");
  EXPECT_EQ(Opening("chess", fen + "bm Rb2; fmvn 70;"), fen + "0 70");
  EXPECT_EQ(Opening("chess", fen + "0 9; hmvc 5;"), fen + "5 9");
  EXPECT_EQ(Opening("3check", fen + "2+3 hmvc 5;"), fen + "2+3 5 1");
  EXPECT_EQ(Opening("chess", fen + "c0 \"a; hmvc 5\";"), fen + "0 1");
  EXPECT_THAT(Opening("minishogi", "rbsgk/4p/5/P4/KGSBR[] b 3 7 hmvc 5;"),
              HasSubstr(" b - - 5 7"));
  EXPECT_THAT(Opening("chess", fen + "hmvc many;"),
              HasSubstr("b.epd:1: write 'hmvc many' like"));
}

TEST(EpdTest, KeepsHandsThatFollowTheCounters) {
  EXPECT_EQ(Opening("crazyhouse", "k7/8/8/8/8/8/8/K7 w - - 0 22 Qr"),
            "k7/8/8/8/8/8/8/K7[Qr] w - - 0 22");
}

}  // namespace
}  // namespace wildzero
