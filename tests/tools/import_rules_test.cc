// Imported rules are Fairy-Stockfish's, or else they are refused.
#include "engine/variants/import/importer.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using testing::SizeIs;

absl::StatusOr<ImportedVariant> ImportSample(const std::string& name) {
  return ImportVariant(
      ReadIni(LineReader::Open("tests/data/imports.ini").value()).value(),
      name);
}

Playthrough PlaySample(const std::string& name, std::string_view moves = "") {
  return Play(ParseVariant(ImportSample(name).value().text, "v").value(), "",
              moves);
}

std::vector<std::string> Moves(const std::string& name, std::string_view from,
                               std::string_view after = "") {
  return LegalMoves(PlaySample(name, after).game(), from);
}

absl::StatusOr<ImportedVariant> Import(const std::string& ini) {
  return ImportVariant(ReadIni(LineReader::FromText(ini, "v.ini")).value(),
                       "mine");
}

TEST(ImportRulesTest, ReadsBetzaAsThePeerDoes) {
  EXPECT_THAT(Moves("forward-half-king", "d4"),
              ElementsAre("d4c4", "d4c5", "d4d5", "d4e4", "d4e5"));
  EXPECT_THAT(Moves("initial-capture", "a2"), IsEmpty());
  EXPECT_THAT(
      Moves("later-term", "a1"),
      ElementsAre("a1a4", "a1a5", "a1a6", "a1a7", "a1a8", "a1b2", "a1c3"));
  EXPECT_THAT(
      Moves("shared-line", "a4"),
      ElementsAre("a4a1", "a4a2", "a4a3", "a4a5", "a4a6", "a4a7", "a4a8"));
}

TEST(ImportRulesTest, ReadsKeysInThePeersOrder) {
  EXPECT_THAT(Moves("region-over-rank", "a5"), ElementsAre("a5a6"));
  EXPECT_THAT(Moves("no-double-step", ""), SizeIs(16));
  EXPECT_THAT(Moves("hidden-minimum", "a2"), ElementsAre("a2a3", "a2a4"));
  EXPECT_THAT(Moves("queen-again", "a7"),
              ElementsAre("a7a8b", "a7a8n", "a7a8r"));
  EXPECT_THAT(Moves("reading-order", "a1"), SizeIs(5));
  EXPECT_THAT(Moves("empty-value", "a7"), ElementsAre("a7a8n"));
  EXPECT_THAT(Moves("fairy-pieces", "a1"), ElementsAre("a1b2"));
  EXPECT_FALSE(PlaySample("last-flag", "a1a2").game().outcome().over());
}

TEST(ImportRulesTest, TakesEnPassantAsThePeerDoes) {
  EXPECT_THAT(Moves("betza-e", "e5", "d7d5"), ElementsAre("e5d6", "e5e6"));
  EXPECT_THAT(Moves("unlisted-pawn", "e5", "d7d5"),
              ElementsAre("e5d6", "e5e6"));
  EXPECT_THAT(FenOf(PlaySample("quiet-taker", "d7d5 e5d6").game()),
              HasSubstr("3X4/3p4"));
}

TEST(ImportRulesTest, MovesAndDropsAsThePeerDoes) {
  EXPECT_THAT(Moves("triple-only", "a3"), ElementsAre("a3a4", "a3a6"));
  EXPECT_THAT(Moves("stuck-capturer", "a7"), IsEmpty());
  EXPECT_THAT(FenOf(PlaySample("looping-form", "e8d7").game()),
              HasSubstr("[r]"));
}

TEST(ImportRulesTest, CountsAsThePeerDoes) {
  EXPECT_EQ(FenOf(PlaySample("sideways-clock", "a4b4 h7g7 b4c4 g7f7").game()),
            "4k3/5p2/8/8/2P5/8/8/4K3 w - - 4 3");
  EXPECT_THAT(FenOf(PlaySample("running-start").game()), HasSubstr(" d6 7 1"));
  EXPECT_EQ(PlaySample("given-checks", "a1a8").game().outcome().result,
            Result::kWhiteWins);
}

TEST(ImportRulesTest, HasThePeersResultsAndPerftAfterEachLine) {
  for (const auto& row : ReadTable("tests/data/import_lines.tsv")) {
    SCOPED_TRACE(row[0] + " " + row[1]);
    const absl::Status status = ImportSample(row[0]).status();
    EXPECT_OK(status);
    if (!status.ok()) continue;
    const Playthrough line = PlaySample(row[0], row[1]);
    EXPECT_EQ(ResultText(line.game().outcome().result), row[2]);
    EXPECT_EQ(std::to_string(line.game().Perft(3)), row[3]);
  }
}

TEST(ImportRulesTest, BuiltInVariantsHaveThePeersPerft) {
  for (const auto& row : ReadTable("tests/data/import_parents.tsv")) {
    SCOPED_TRACE(row[0]);
    const absl::StatusOr<ImportedVariant> imported =
        Import("[mine:" + row[0] + "]");
    ASSERT_OK(imported.status());
    const VariantPtr variant = ParseVariant(imported->text, "v").value();
    EXPECT_EQ(std::to_string(Play(variant).game().Perft(2)), row[1]);
    EXPECT_EQ(std::to_string(Play(variant, row[3]).game().Perft(2)), row[2]);
  }
}

TEST(ImportRulesTest, RefusesByKeyWhatAParentCannotBeCombinedWith) {
  for (const auto& [definition, key] :
       std::vector<std::pair<std::string, std::string>>{
           {"koedem]", "twoBoards"},
           {"janggimodern]", "moveRepetitionIllegal"},
           {"janggicasual]\nextinctionPseudoRoyal = true", "janggiCannon"},
           {"loop]\nsilver = s\npromotedPieceType = n:s s:r",
            "promotedPieceType"},
           {"janggi]\npass = false", "bikjangRule"},
           {"janggi]\nsoldierPromotionRank = 6", "diagonalLines"},
           {"janggi]\ncheckmateValue = draw", "materialCounting"},
           {"atomic]\nwallingRule = duck\ncastling = false", "wallingRule"},
           {"duck]\npieceDrops = true", "wallingRule"},
           {"duck]\nwallingRule = ducks", "static, duck, arrow"},
           {"amazons]\nwallOrMove = true", "wallOrMove"},
           {"flipello]\nenclosingDrop = anyside", "enclosingDrop"},
           {"flipello]\nenclosingDropStart = *4", "enclosingDropStart"},
           {"ataxx]\nflipEnclosedPieces = reversi", "flipEnclosedPieces"},
           {"clobber]\nconnectRegion1White = a*\nconnectRegion2White = e*",
            "connectRegion1White"},
           {"clobber]\nfreeDrops = true", "no key freeDrops"},
           {"placement]\nmustDropType = k", "mustDropType"},
           {"minishogi]\ndropPromoted = true", "dropPromoted"},
           {"minishogi]\npieceDemotion = true", "pieceDemotion"},
           {"minishogi]\ncountingRule = makruk", "countingRule"},
           {"seirawan]\nseirawanGating = false", "gating"},
           {"spartan]\nextinctionPieceCount = 1", "extinctionPseudoRoyal"}}) {
    EXPECT_THAT(ErrorOf(Import("[mine:" + definition)), HasSubstr(key))
        << definition;
  }
}

TEST(ImportRulesTest, RefusesByKeyWhatThePeerPlaysOtherwise) {
  const std::string with_x = "\nstartFen = 4k3/p7/8/8/8/8/X7/4K3 w - - 0 1";
  for (const auto& [lines, key] :
       std::vector<std::pair<std::string, std::string>>{
           {"knight = n:NN", "moves after knight"},
           {"customPiece1 = x:DD" + with_x, "customPiece1"},
           {"customPiece1 = x:nC" + with_x, "customPiece1"},
           {"customPiece1 = x:(4,1)" + with_x, "customPiece1"},
           {"customPiece1 = x:R10" + with_x, "customPiece1"},
           {"customPiece1 = x:ifmD" + with_x, "customPiece1"},
           {"customPiece1 = x:fmWceB" + with_x, "enPassantTypes"},
           {"customPiece1 = x:pR3" + with_x, "customPiece1"},
           {"nMoveRuleTypes = x\nmobilityRegionWhiteCustomPiece1 = *2 "
            "*3\ncustomPiece1 = x:WfF" +
                with_x,
            "nMoveRuleTypes"},
           {"king = k:gQ", "king"},
           {"promotionRegion = *6", "no key promotionRegion"},
           {"promotionRegionWhite = *", "promotionRegionWhite"},
           {"mobilityRegionWhitePawn = *2 *3 *4 *5", "enPassantRegion"},
           {"enPassantTypes = *", "enPassantTypes"},
           {"mustCapture = yes", "mustCapture"},
           {"promotedPieceType = n:b b:r", "promotedPieceType"},
           {"promotedPieceType = n:r\npromotionLimit = r:3", "promotionLimit"},
           {"wallingRule = static", "wallingRule"},
           {"petrifyOnCaptureTypes = k", "petrifyOnCaptureTypes"},
           {"castlingWins = x", "castlingWins"},
           {"extinctionPseudoRoyal = true\nextinctionPieceTypes = r",
            "castlingRookPieces"},
           {"castlingRookKingsideFile = d\nstartFen = 4k3/8/8/8/8/8/8/RR2K3 w "
            "K - 0 1",
            "two rooks on one wing"},
           {"blastOnCapture = true", "blastOnCapture"},
           {"flagRegion = d4\nflagPiece = k\nflagMove = true", "flagMove"},
           {"extinctionValue = loss\nfers = f\nextinctionPieceTypes = f",
            "extinctionPieceTypes"},
           {"commoner = k\ncastlingKingPiece = k\ncastlingKingFile = c\n"
            "startFen = 4k3/8/8/8/8/8/8/R1K1K3 w Q - 0 1",
            "startFen"}}) {
    EXPECT_THAT(ErrorOf(Import("[mine:chess]\n" + lines)), HasSubstr(key))
        << lines;
  }
  EXPECT_THAT(ErrorOf(Import("[atomic:chess]\n[mine:atomic]")),
              HasSubstr("plays its own 'atomic'"));
}

// The peer takes b2a2 for a check in k7/8/8/8/8/8/1R6/4K3, and R@a2 too.
TEST(ImportRulesTest, RefusesRulesAboutChecksThatAConfinedPieceCannotGive) {
  const std::string confined =
      "[mine:chess]\nmobilityRegionWhiteRook = *1 *2\n";
  EXPECT_OK(Import(confined).status());
  for (const std::string rule : {"checkCounting = true", "checking = false",
                                 "dropChecks = false\npieceDrops = true"}) {
    EXPECT_THAT(ErrorOf(Import(confined + rule)),
                HasSubstr(rule.substr(0, rule.find(' ')) +
                          ": Fairy-Stockfish sees checks by the rook"));
    // No king ever stands outside the region.
    EXPECT_OK(Import(confined + rule +
                     "\nmobilityRegionWhiteKing = *1 *2"
                     "\nmobilityRegionBlackKing = *1 *2"
                     "\nstartFen = 8/8/8/8/8/8/7k/R3K3 w - - 0 1")
                  .status());
  }
}

}  // namespace
}  // namespace wildzero
