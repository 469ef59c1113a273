// What `show` says of a variant.
#include "absl/strings/str_join.h"
#include "engine/messages/textproto.h"
#include "tests/support/helpers.h"
#include "tools/words/absent_pieces.h"
#include "tools/words/rule_sheet.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::Not;

VariantPtr ChessWith(std::string_view change) {
  const absl::StatusOr<VariantPtr> variant =
      ParseVariant(absl::StrCat("parent: \"chess\" ", change), "own.textproto");
  EXPECT_EQ(ErrorOf(variant), "ok") << change;
  return variant.value_or(Load("chess"));
}

std::string WordsOf(const VariantPtr& variant) {
  std::string words;
  for (const RuleSection& section : RuleSections(*variant))
    absl::StrAppend(&words, absl::StrJoin(section.entries, "\n"), "\n");
  return words;
}

TEST(RuleSheetTest, TellsWhatIsInherited) {
  EXPECT_THAT(
      WordsOf(Load("duck")),
      AllOf(
          HasSubstr("knight (N): Moves by a leap of 2 by 1."),
          HasSubstr("The king castles with a rook, and lands on file c or g."),
          HasSubstr("After each move, a side moves the duck"),
          HasSubstr("There is no check"), Not(HasSubstr("checkmate"))));
  EXPECT_THAT(WordsOf(Load("makruk")),
              AllOf(HasSubstr("8 against 2 rooks, 16 against a rook"),
                    HasSubstr("There is no castling.")));
}

TEST(RuleSheetTest, EachPartHasItsWords) {
  const std::pair<const char*, const char*> cases[] = {
      {R"(board { holes: ["d4", "e5"] })", "holes on d4, e5,"},
      {"board { alice: true }", "There are two boards."},
      {"white { turns { moves: 2 } }", "White only: A turn has 2 moves"},
      {"turns { moves: 2 first_turn_moves: 1 }", "The first turn has 1 move."},
      {"turns { pass: ALWAYS }", "Two passes in a row draw."},
      {R"(walls { placement: EDGE region: "rank 4" })", "but only on rank 4."},
      {"captures { flip: ADJACENT }", "turns to its side the enemies around"},
      {"drops { gating: true }", "may bring in one from the hand"},
      {"check { king_may_flee: false }", "only to capture its one attacker"},
      {"check { guarded: ALL_AT_ONCE }", "all are attacked at once"},
      {"check { guarded: LAST_OF_EACH_KIND }", "the last of its kind"},
      {"win { castling: KINGSIDE }", "Castling kingside wins"},
      {"win { stalemated: WHITE_LOSES }",
       "without a move ends the game as a win for Black."},
      {R"(win { connect { row: 3 pieces: "knight" along_ranks: false verdict: LOSES } })",
       "3 pieces (knight) in a row, along a file or a diagonal, loses."},
      {"draw { tiebreak: MORE_POINTS_WIN black_points: 1.5 }",
       "Black has 1.5 points"},
      {R"(pieces { name: "rook" rifle: true })",
       "It captures without leaving its square."},
      {R"(pieces { name: "rook" moves: "RcabW" })",
       "capture a neighbour and step back"},
      {R"(pieces { name: "rook" zone_moves { from: "all" moves: "F" to: "d1-f3" } })",
       "diagonally onto the squares d1 to f3."},
  };
  for (const auto& [change, words] : cases) {
    EXPECT_THAT(WordsOf(ChessWith(change)), HasSubstr(words));
    EXPECT_THAT(WordsOf(Load("chess")), Not(HasSubstr(words)));
  }
}

TEST(MergedFileTest, EachShippedVariantStandsAlone) {
  for (const proto::Variant& stated : ShippedVariants()) {
    const VariantPtr variant = Load(stated.name());
    const std::string text = PrintTextproto(variant->spec());
    EXPECT_THAT(text, Not(HasSubstr("parent:")));
    const auto again = ParseVariant(text, "merged.textproto");
    ASSERT_EQ(ErrorOf(again), "ok") << stated.name();
    EXPECT_EQ((*again)->fingerprint(), variant->fingerprint()) << stated.name();
    EXPECT_EQ(RuleSheet(**again), RuleSheet(*variant));
  }
}

TEST(AbsentPiecesTest, APieceThatNothingMakesIsNamed) {
  const auto warnings = [](std::string_view change) {
    return AbsentPieceWarnings(*ChessWith(absl::StrCat(
        R"(pieces { name: "camel" letter: "C" moves: "C" } )", change)));
  };
  EXPECT_THAT(warnings(""), ElementsAre(HasSubstr("the camel (C) can never")));
  for (
      const char* source : {
          R"(pieces { name: "pawn" promotion { to: "camel" } })",
          R"(captures { to_hand: true } pieces { name: "rook" captured_as: "camel" })",
          R"(drops { enabled: true } start { fen: "rnbqkbnr/pppppppp/8/8/8/8/8/4K3[C] w" })",
          "drops { unlimited: true }",
      })
    EXPECT_THAT(warnings(source), IsEmpty()) << source;
  // No hand is filled, and what would promote is itself absent.
  EXPECT_THAT(warnings(R"(pieces { name: "rook" captured_as: "camel" })"),
              testing::SizeIs(1));
  EXPECT_THAT(warnings(R"(pieces { name: "zebra" letter: "Z" moves: "Z"
                                   promotion { to: "camel" region: "rank 8" } })"),
              ElementsAre(HasSubstr("camel"), HasSubstr("zebra")));
}

TEST(AbsentPiecesTest, GiftsSpellsAndPromotedFormsCount) {
  for (const char* name : {"delirious", "shogi", "seirawan", "empty-board"})
    EXPECT_THAT(AbsentPieceWarnings(*Load(name)), IsEmpty()) << name;
}

}  // namespace
}  // namespace wildzero
