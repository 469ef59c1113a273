// Variant and settings files as people save them, and where their errors point.
#include "engine/messages/settings.h"
#include "engine/player/options.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::StartsWith;

// `text` begins on line 2.
std::string ErrorIn(const std::string& text) {
  return ErrorOf(ParseVariant("parent: \"chess\"\n" + text, "v"));
}

auto OnLine(int line, const std::string& message) {
  return AllOf(StartsWith(absl::StrCat("v:", line, ": ")), HasSubstr(message));
}

TEST(LineEndsTest, ACommentEndsAtACarriageReturn) {
  EXPECT_EQ(Load("tests/data/faults/cr-line-ends.textproto")
                ->rules()
                .sides[kWhite]
                .checks_to_win,
            3);
  EXPECT_THAT(ErrorIn("# One.\r# Two.\r\nwin { checks: 99 }\r"),
              OnLine(4, "99"));
  proto::SearchConfig config;
  const Path file = WriteScratchFile("s", "# Mine.\rsearch { threads: 3 }\r");
  ASSERT_OK(SetSearchOption(config, "Config", file.string()));
  EXPECT_EQ(config.threads(), 3);
}

TEST(ErrorLocationTest, TellsTheColoursApart) {
  EXPECT_THAT(ErrorOf(LoadVariant("tests/data/faults/wrong-line.textproto")),
              HasSubstr("wrong-line.textproto:5: `checks` is 99"));
  EXPECT_THAT(ErrorIn("white { win { checks: 3 } }\nwin { checks: 99 }"),
              OnLine(3, "99"));
  EXPECT_THAT(ErrorIn("win { checks: 3 }\nwhite { win { checks: 99 } }\nblack "
                      "{ win { checks: 2 } }"),
              OnLine(3, "99"));
}

TEST(ErrorLocationTest, TellsFieldsOfOneNameApart) {
  EXPECT_THAT(ErrorIn("name: \"j9\"\nwin { king_reaches: \"j9\" }"),
              OnLine(3, "not a region"));
  EXPECT_THAT(ErrorIn("draw {\nrepetitions: 3\nplies: -1\n}"),
              OnLine(4, "`plies` is -1"));
  EXPECT_THAT(ErrorIn("dice { deck: true }\ngifts { effect: RING weight: 2 }\n"
                      "gifts { effect: CLOAK weight: 0 }\ngifts { effect: "
                      "JUMPER weight: 2 }"),
              OnLine(4, "`weight` is 0"));
}

TEST(ErrorLocationTest, TellsPiecesApart) {
  const std::string sound =
      R"(pieces { name: "rook" promotion_limit: 2 promotion { to: [] } })";
  for (const char* fault :
       {"promotion_limit: -1", R"(promotion { to: "queen" })",
        R"(promotion { to: "king" region: "a8" })", R"(moves: "Y")"}) {
    EXPECT_THAT(ErrorIn(absl::StrCat(sound, "\npieces { name: \"bishop\"\n",
                                     fault, "\nletter: \"Y\" }\n", sound)),
                StartsWith("v:4: "))
        << fault;
  }
}

TEST(ErrorLocationTest, FindsAValueInAList) {
  EXPECT_THAT(ErrorIn("win { king_reaches: [\n\"d4\",\n\"j9\",\n\"e4\"] }"),
              OnLine(4, "not a region"));
  EXPECT_THAT(ErrorIn("pieces: [\n{ name: \"a\" letter: \"A\" },\n{ name: "
                      "\"c\" letter: \"7\" }]"),
              OnLine(4, "`letter`"));
}

TEST(ErrorLocationTest, NamesTheParentsFileOrElseNoLine) {
  const Path parent = WriteScratchFile(
      "base.textproto", "parent: \"chess\"\n\nwin { checks: 99 }");
  EXPECT_THAT(ErrorOf(ParseVariant("parent: \"base.textproto\"",
                                   parent.parent_path() / "child.textproto")),
              HasSubstr("base.textproto:3: "));
  EXPECT_THAT(ErrorIn("win { king_reaches: \"e1\" }"),
              StartsWith("v: the game is over"));
}

TEST(ErrorLocationTest, GivesTheLineOfASetting) {
  const Path file = WriteScratchFile(
      "s", "self_play { exploration: 1 }\nsearch {\n  exploration: 500\n}");
  proto::SearchConfig config;
  EXPECT_THAT(ErrorOf(SetSearchOption(config, "Config", file.string())),
              HasSubstr("s:3: exploration is 500"));
}

TEST(SyntaxErrorTest, ListsAnEnumsValues) {
  const std::string values = "use one of DRAWS, LOSES, WINS, FEWER_PIECES_WIN";
  EXPECT_THAT(ErrorIn("win {\nstalemated: WIN\n\n}"), OnLine(3, values));
  EXPECT_THAT(ErrorIn("win { stalemated: \"WINS\" }"), OnLine(2, values));
  proto::RunConfig config;
  EXPECT_THAT(ErrorOf(SetField(config, "search.algorithm", "best")),
              HasSubstr("use one of AUTO, "));
}

TEST(SyntaxErrorTest, PointsAtTheFaultAndNotAtWhatFollows) {
  EXPECT_THAT(ErrorIn("check { enabled: no\n\n}"), OnLine(2, "\"no\""));
  EXPECT_THAT(ErrorIn("wins\n{ checks: 3 }"), OnLine(2, "did you mean 'win'"));
}

TEST(SyntaxErrorTest, NamesTheCause) {
  EXPECT_THAT(ErrorIn("win { checks: 3\n\ndraw { plies: 9 }\n"),
              OnLine(2, "the '{' lacks its '}'"));
  EXPECT_THAT(ErrorIn("\nwin checks: 3 }"), OnLine(3, "the '}' lacks its '{'"));
  EXPECT_THAT(ErrorIn("win {\nking_reaches: [\"d4\"\n}"),
              OnLine(3, "the '[' lacks its ']'"));
  EXPECT_THAT(ErrorIn("win { checks: 3 }  // It's {short.\n"),
              OnLine(2, "a comment starts with #"));
  EXPECT_THAT(ErrorIn("name: \u201cmine\u201d"), OnLine(2, "curly quotes"));
  EXPECT_THAT(ErrorIn("name: \"mine\u201d\n"), OnLine(2, "curly quotes"));
  EXPECT_THAT(ErrorIn("name:\u00a0\"mine\""), OnLine(2, "no-break space"));
  using std::string_view_literals::operator""sv;
  for (const std::string_view text :
       {"\xFF\xFEn\0a\0"sv, "\xFE\xFF\0n\0a"sv, "n\0a\0"sv})
    EXPECT_EQ(ErrorOf(ParseVariant(text, "v")),
              "v is in UTF-16; save it as UTF-8");
}

TEST(ParentTest, IsFoundBesideItsChildWithoutItsExtension) {
  const Path parent =
      WriteScratchFile("base.textproto", "parent: \"chess\" win { checks: 2 }");
  const auto child = ParseVariant("parent: \"base\"",
                                  parent.parent_path() / "child.textproto");
  ASSERT_OK(child.status());
  EXPECT_EQ((*child)->rules().sides[kWhite].checks_to_win, 2);
}

}  // namespace
}  // namespace wildzero
