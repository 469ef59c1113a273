// FEN, SAN, PGN and EPD as people and programs write them.
#include "engine/notation/epd.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/variants/opening_book.h"
#include "engine/variants/pgn_replayer.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

std::string Rewritten(const std::string& variant, std::string_view fen) {
  const auto game = NewGame(*Load(variant), fen);
  return game.ok() ? FenOf(*(*game)) : ErrorOf(game);
}

// For each game, "VARIANT PLIES RESULT" or its error.
std::vector<std::string> Replayed(std::string_view text,
                                  const VariantPtr& given = nullptr) {
  PgnReader reader(LineReader::FromText(text, "f.pgn"));
  PgnReplayer replayer(given);
  std::vector<std::string> games;
  while (const std::optional<PgnGame> game = reader.Next()) {
    const auto play = replayer.Replay(reader, *game);
    games.push_back(play.ok() ? absl::StrCat(play->variant()->name(), " ",
                                             play->actions().size(), " ",
                                             game->StatedResult())
                              : ErrorOf(play));
  }
  return games;
}

TEST(FenTest, ReadsEveryFormOfPocket) {
  const std::string kings = "7k/8/8/8/8/8/8/K7";
  for (const char* rest : {"[NPPPb] w - - 0 1", "[N3Pb] w - -",
                           "/PPNPb w - - 0 1", " w - - 0 1 NPPPb"}) {
    EXPECT_EQ(Rewritten("crazyhouse", kings + rest),
              kings + "[NPPPb] w - - 0 1");
  }
  for (const char* rest : {"[] w", "[-] w", "/ w", " w"}) {
    EXPECT_EQ(Rewritten("crazyhouse", kings + rest), kings + "[] w - - 0 1");
  }
}

TEST(FenTest, ReadsEveryFormOfCheckCounter) {
  const std::string kings = "7k/8/8/8/8/8/P7/K7 w - - ";
  for (const char* rest : {"2+3 0 1", "2+3", "0 1 +1+0", "0 1 2+3;"}) {
    EXPECT_EQ(Rewritten("three-check", kings + rest), kings + "2+3 0 1");
  }
}

TEST(FenTest, ReadsCountersStraightAfterTheSide) {
  EXPECT_EQ(
      FenOf(Play(Load("minishogi"), "rbsgk/4p/5/P4/KGSBR[] b 3 7").game()),
      "rbsgk/4p/5/P4/KGSBR[] b - - 3 7");
}

TEST(FenTest, WritesXFenCastlingRights) {
  EXPECT_EQ(Rewritten("chess960", "rk5r/8/8/8/8/8/8/RK2R2R w EAha - 0 1"),
            "rk5r/8/8/8/8/8/8/RK2R2R w EQkq - 0 1");
  EXPECT_EQ(Rewritten("chess", "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1"),
            "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

TEST(FenTest, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"4k3/8/8/8/8/8/8/4K2 w", "rank 1 has 7 squares"},
      {"4k3/8/8/8/8/8/8/4K2X w", "'X' is not a piece"},
      {"4k3/8/8/8/8/8/8/4K3 x", "write w or b"},
      {"4k3/8/8/8/8/8/8/8 w", "White has no king"},
      {"4k3/8/8/8/8/8/8/3KK3 w", "2 kings"},
      {"P3k3/8/8/8/8/8/8/4K3 w", "would have promoted"},
      {"4k3/8/8/8/8/8/8/P3K3 w", "cannot have a pawn on a1"},
      {"4k3/8/8/8/8/8/4R3/4K3 w", "Black is in check"},
      {"4k3/8/8/8/8/8/8/4K3[Q] w", "no hands"},
      {"4k3/8/8/8/8/8/8/4K3 w - z9", "en passant"},
      {"4k3/8/8/8/8/8/8/4K3 w - - -1 1", "out of place"}};
  for (const auto& [fen, cure] : cases)
    EXPECT_THAT(Rewritten("chess", fen), HasSubstr(cure));
}

TEST(SanTest, TakesLooseSpellings) {
  const Playthrough play =
      Play(Load("crazyhouse"), "k7/4P3/8/8/8/8/8/4K1NR[P] w - - 0 1");
  const auto read = [&](const char* text) {
    return CoordinateText(play.game(), ParseAction(play.game(), text).value());
  };
  for (const char* text :
       {"e8=Q+", "e8Q", "e8(Q)", "e7e8q", "E7E8Q", "e7-e8=Q!?"})
    EXPECT_EQ(read(text), "e7e8q");
  for (const char* text : {"Nf3", "Ng1-f3", "Ngf3", "N1f3", "\u2658f3"})
    EXPECT_EQ(read(text), "g1f3");
  for (const char* text : {"@e4", "P@e4", "p@e4"})
    EXPECT_EQ(read(text), "P@e4");
  EXPECT_THAT(ErrorOf(ParseAction(play.game(), "Nf4")),
              HasSubstr("did you mean"));
  for (const char* text : {"O-O", "0-0", "o-o", "O\u2011O", "e1g1", "e1h1"}) {
    EXPECT_THAT(
        FenOf(Play(Load("chess"), "k7/8/8/8/8/8/8/4K2R w K", text).game()),
        HasSubstr("5RK1"));
  }
}

TEST(PgnTest, FindsTheVariantFromTagThenFlagThenEvent) {
  constexpr std::string_view kGames =
      "[Event \"FICS rated losers game\"]\n[Variant \"Atomic\"]\n1. e4 *\n"
      "[Event \"FICS rated wild/8 game\"]\n[Variant \"\"]\n1. Nf3 *\n"
      "[Event \"Club night\"]\n1. Nf3 *\n"
      "[Event \"Capablanca Memorial\"]\n1. Nf3 *\n";
  EXPECT_THAT(Replayed(kGames), ElementsAre("atomic 1 *", "pawns-4th-rank 1 *",
                                            "chess 1 *", "chess 1 *"));
  EXPECT_THAT(Replayed(kGames, Load("zh")),
              ElementsAre("atomic 1 *", "crazyhouse 1 *", "crazyhouse 1 *",
                          "crazyhouse 1 *"));
}

TEST(PgnTest, ReadsWhatSitesAndGuisWrite) {
  EXPECT_THAT(
      Replayed(
          "\xEF\xBB\xBF[ePGN \"0.1\"][event \"?\"]\r\n[White \"M\xFCller \"the "
          "wall\"\"]\r\n"
          "%escaped\r\n1.e4 {[%clk\r\n0:05:00]} { two } e5 $1 2.\r\nNf3!? (2. "
          "g1f3 (2... x)) ; rest\r\n"
          "2... Nc6 {White resigns} \u00bd\u2013\u00bd\r\n\r\n"
          "[Event \"no moves\"]\n[Result \"0-1\"]\n\n"
          "[Event \"no token\"]\n[FEN \"4k3/8/8/8/8/8/8/4K2R w K -\"]\n1. 0-0\r"
          "[Variant \"chess 960\"]\r1. e4 1-0"),
      ElementsAre("chess 4 1/2-1/2", "chess 0 0-1", "chess 1 ",
                  "chess960 1 1-0"));
}

TEST(PgnTest, GoesOnPastAnUnclaimedDraw) {
  EXPECT_THAT(Replayed("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 1-0"),
              ElementsAre("chess 9 1-0"));
}

TEST(PgnTest, ABadGameDoesNotSpoilTheOthers) {
  EXPECT_THAT(
      Replayed("1. e4 *\n\n1. e4 e5\n2. Ke3 *\n[Event \"a\"]\n1. e4 "
               "{open\n[Event \"b\"]\n1. d4 *\n"
               "[Variant \"atomik\"] *\n" +
               std::string(300, '(')),
      ElementsAre("chess 1 *",
                  testing::StartsWith(
                      "f.pgn:4: game 2, move 2: 'Ke3' is not a legal move"),
                  HasSubstr("lacks its '}'"), "chess 1 *",
                  HasSubstr("did you mean 'atomic'"),
                  HasSubstr("limit of 256")));
  EXPECT_THAT(Replayed(std::string(LineReader::kMaxLineBytes + 1, 'e')),
              ElementsAre(HasSubstr("longer than the limit")));
}

TEST(BookTest, ReadsEpdAndPgn) {
  const std::string after_e4 =
      "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - ";
  const std::string expected = after_e4 + "3+3 0 1";
  const Path epd = WriteScratchFile(
      "book.txt", "\xEF\xBB\xBF% comment\r\n\r\n" + after_e4 + "3+3;\r\n" +
                      after_e4 + "bm e5; id \"a;b\";\r\n" + expected);
  EXPECT_THAT(ReadBook(Load("3check"), epd).value(),
              ElementsAre(expected, expected, expected));
  EXPECT_THAT(
      ReadBook(Load("3check"), WriteScratchFile("book.pgn", "1. e4 *")).value(),
      ElementsAre(expected));
  EXPECT_THAT(
      ErrorOf(ReadBook(Load("chess"), WriteScratchFile("b.epd", "\n8/8 w"))),
      HasSubstr("b.epd:2: "));
  EXPECT_THAT(ErrorOf(ReadBook(Load("chess"), WriteScratchFile("b.epd", ""))),
              HasSubstr("no openings"));
}

}  // namespace
}  // namespace wildzero
