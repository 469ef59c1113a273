// Users' variant files: Betza notation, inheritance, names and errors.
#include "engine/notation/betza.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// Where a piece on d4 can go, with `others` elsewhere on the board.
std::string Targets(const std::string& betza,
                    const std::string& ranks = "8/8/8/3X4/8/8") {
  const VariantPtr variant =
      ParseVariant(
          absl::StrCat(
              R"(parent: "chess" check { enabled: false } pieces { name: "x" letter: "X" moves: ")",
              betza, "\" }"),
          "x")
          .value();
  std::string targets;
  for (const std::string& move : LegalMoves(
           Play(variant, "k7/" + ranks + "/7K w - - 0 1").game(), "d4")) {
    absl::StrAppend(&targets, targets.empty() ? "" : " ", move.substr(2));
  }
  return targets;
}

TEST(BetzaTest, LeapsRidesAndDirections) {
  EXPECT_EQ(Targets("W"), "c4 d3 d5 e4");
  EXPECT_EQ(Targets("C"), "a3 a5 c1 c7 e1 e7 g3 g5");
  EXPECT_EQ(Targets("(4,1)"), "c8 e8 h3 h5");
  EXPECT_EQ(Targets("fR2"), "d5 d6");
  EXPECT_EQ(Targets("fNN"), "b8 c6 e6 f8");
  EXPECT_EQ(Targets("fhN"), "b5 c6 e6 f5");
  EXPECT_EQ(Targets("fsN"), "b5 f5");
  EXPECT_EQ(Targets("fsW"), "c4 d5 e4");
  EXPECT_EQ(Targets("flFbW"), "c5 d3");
  EXPECT_EQ(Targets("fW W"), "c4 d3 d5 e4");
}

TEST(BetzaTest, LameHoppingAndDivergentMoves) {
  const std::string crowded = "3n4/8/3n4/2nX4/8/8";
  EXPECT_EQ(Targets("nN", crowded), "c2 e2 f3 f5");
  EXPECT_EQ(Targets("cpR", crowded), "d7");
  EXPECT_EQ(Targets("gR", crowded), "b4 d6");
  EXPECT_EQ(Targets("cW", crowded), "c4 d5");
  EXPECT_EQ(Targets("mW", crowded), "d3 e4");
}

TEST(BetzaTest, RefusesWhatItCannotRead) {
  EXPECT_THAT(ErrorOf(ParseBetza("fX")), HasSubstr("unknown atom 'X'"));
  EXPECT_THAT(ErrorOf(ParseBetza("yB")), HasSubstr("unknown modifier 'y'"));
  EXPECT_THAT(ErrorOf(ParseBetza("Wf")), HasSubstr("end it with an atom"));
  EXPECT_THAT(ErrorOf(ParseBetza("(0,0)")), HasSubstr("like (4,1)"));
}

TEST(CatalogTest, NamesIgnoreCaseAndPunctuation) {
  for (const char* name :
       {"Three Check", "THREE_CHECK", "3check", "w25", "wild/25"}) {
    EXPECT_EQ(LoadVariant(name).value()->name(), "three-check");
  }
  EXPECT_EQ(ErrorOf(LoadVariant("atomik")),
            "unknown variant 'atomik'; did you mean 'atomic'?");
}

TEST(CatalogTest, NoNameMeansTwoVariants) {
  for (const proto::Variant& spec : ShippedVariants()) {
    EXPECT_EQ(Load(spec.name())->name(), spec.name());
    for (const std::string& alias : spec.aliases())
      EXPECT_EQ(Load(alias)->name(), spec.name());
  }
}

TEST(InheritanceTest, ListsReplaceAndNamesAreNotInherited) {
  const VariantPtr variant =
      ParseVariant(
          R"(parent: "three-check" pieces { name: "pawn" promotion { to: ["rook"] } })",
          "dir/rooks.textproto")
          .value();
  EXPECT_EQ(variant->name(), "rooks");
  EXPECT_THAT(variant->spec().aliases(), IsEmpty());
  EXPECT_EQ(variant->rules().sides[kBlack].checks_to_win, 3);
  EXPECT_EQ(variant->rules().dead_material, DeadMaterial::kNone);
  EXPECT_THAT(
      LegalMoves(Play(variant, "k7/4P3/8/8/8/8/8/K7 w - - 0 1").game(), "e7"),
      ElementsAre("e7e8r"));
}

TEST(InheritanceTest, AParentMayBeAFileSavedOnWindows) {
  const Path parent = WriteScratchFile(
      "base.textproto",
      "\xEF\xBB\xBFparent: \"chess\"\r\n\r\nwin { checks: 2 }\r\n");
  const auto child =
      ParseVariant(R"(parent: "base.textproto" black { win { checks: 1 } })",
                   parent.parent_path() / "child.textproto");
  ASSERT_OK(child.status());
  EXPECT_THAT((*child)->FixedStart(), HasSubstr(" 2+1 "));
}

TEST(FingerprintTest, FollowsTheRulesAlone) {
  const auto print = [](const std::string& text) {
    return ParseVariant("parent: \"chess\" " + text, "v")
        .value()
        ->fingerprint();
  };
  EXPECT_EQ(print("aliases: \"x\" draw { plies: 0 }"),
            Load("chess")->fingerprint());
  EXPECT_NE(print("white { castling { enabled: false } }"),
            Load("chess")->fingerprint());
  EXPECT_NE(Load("atomic")->fingerprint(), Load("icc-atomic")->fingerprint());
}

TEST(VariantFileTest, ErrorsNameTheLineAndTheCure) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"win { cheks: 3 }", "did you mean 'checks'?"},
      {"board { files: 20 ranks: 20 }", "256 squares"},
      {R"(pieces { name: "x" letter: "X" moves: "Y" })", "unknown atom 'Y'"},
      {R"(pieces { name: "x" letter: "Q" moves: "W" })",
       "one letter of its own"},
      {R"(pieces { name: "x" moves: "W" })", "a `letter`"},
      {R"(pieces { name: "pawn" promotion { to: ["qeen"] } })",
       "did you mean 'queen'?"},
      {R"(pieces { name: "pawn" promotion { to: ["king"] } })", "guarded"},
      {R"(win { king_reaches: ["j9"] })", "not a region of the 8x8 board"},
      {R"(win { king_reaches: ["e1"] })", "over at its start"},
      {R"(start { fen: "8/8 w" })", "2 ranks, but needs 8"},
      {"check { enabled: false } win { checks: 3 }", "can never give check"},
      {"black { board { files: 9 } }", "may hold only"},
      {R"(name: "../up")", "cannot be a variant's name"}};
  for (const auto& [text, cure] : cases) {
    const std::string error = ErrorOf(ParseVariant(
        "# A comment.\nparent: \"chess\"\n" + text, "my.textproto"));
    EXPECT_THAT(error,
                testing::AllOf(HasSubstr("my.textproto:"), HasSubstr(cure)))
        << text;
    if (cure != "over at its start") {
      EXPECT_THAT(error, HasSubstr("my.textproto:3: ")) << text;
    }
  }
  const Path loop =
      WriteScratchFile("loop.textproto", "parent: \"loop.textproto\"");
  EXPECT_THAT(ErrorOf(LoadVariant(loop.string())), HasSubstr("circle"));
}

}  // namespace
}  // namespace wildzero
