#include "engine/notation/epd.h"
#include "engine/variants/import/importer.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

absl::StatusOr<ImportedVariant> Import(const std::string& ini) {
  ASSIGN_OR_RETURN(const auto sections,
                   ReadIni(LineReader::FromText(ini, "v.ini")));
  return ImportVariant(sections, "mine");
}

// As a user gets it: by loading the file that was written.
VariantPtr Imported(const std::string& ini) {
  return ParseVariant(Import(ini).value().text, "v").value();
}

TEST(ImportTest, BuiltInParentsMatchTheReferenceCounts) {
  for (const auto& [parent, file] :
       std::vector<std::pair<std::string, std::string>>{
           {"chess", "chess"},
           {"atomic", "atomic"},
           {"3check", "three-check"},
           {"crazyhouse", "crazyhouse"},
           {"giveaway", "giveaway"},
           {"losers", "losers"},
           {"horde", "horde"},
           {"racingkings", "racing-kings"},
           {"capablanca", "capablanca"},
           {"shatranj", "shatranj"},
           {"kingofthehill", "king-of-the-hill"}}) {
    const VariantPtr variant = Imported("[mine:" + parent + "]");
    const auto check = [&](const EpdRecord& record) {
      const PerftCount count = PerftCounts(record).value()[2];
      EXPECT_EQ(Play(variant, record.fen).game().Perft(count.depth),
                count.nodes)
          << parent << " " << record.fen;
      return absl::OkStatus();
    };
    EXPECT_OK(ForEachEpdRecord(
        LineReader::Open("tests/data/perft/" + file + ".epd").value(), check));
  }
}

TEST(ImportTest, ReadsOlderSpellingsAndSkipsCosmeticKeys) {
  const std::string ini =
      "\xEF\xBB\xBF# Mine.\r\n[base:pocketknight]\r\nwhiteDropRegion = "
      "*3\r\n\r\n"
      "[Mine : base]\r\npieceToCharTable = PNBRQ\r\nBlackDropRegion = a6 "
      "b6\r\n";
  EXPECT_THAT(Import(ini).value().notes,
              ElementsAre(HasSubstr("pieceToCharTable"),
                          HasSubstr("v.ini:7: read 'BlackDropRegion'")));
  EXPECT_THAT(LegalMoves(Play(Imported(ini)).game(), "N@"), testing::SizeIs(8));
  EXPECT_THAT(LegalMoves(Play(Imported(ini), "", "e4").game(), "N@"),
              ElementsAre("N@a6", "N@b6"));
}

TEST(ImportTest, KeepsDifferentArmiesAndTheResultOfRepetition) {
  const VariantPtr variant = Imported(
      "[mine:chess]\ncustomPiece1 = x:mNcB\npromotionPieceTypesBlack = "
      "x\nnFoldValue = loss\n"
      "startFen = 4k3/P7/8/8/8/8/p7/4K3 w - - 0 1\n");
  EXPECT_THAT(LegalMoves(Play(variant).game(), "a7"), testing::SizeIs(4));
  EXPECT_THAT(LegalMoves(Play(variant, "", "Kf1").game(), "a2"),
              ElementsAre("a2a1x"));
  // The side to move loses.
  EXPECT_EQ(Play(variant, "", "Kf1 Kf8 Ke1 Ke8 Kf1 Kf8 Ke1 Ke8")
                .game()
                .outcome()
                .result,
            Result::kBlackWins);
}

TEST(ImportTest, WithoutAParentOnlyTheListedPiecesExist) {
  const VariantPtr variant = Imported(
      "[mine]\npawn = p\nking = k\nstartFen = 4k3/P7/8/8/8/8/8/4K3 w - - 0 1");
  EXPECT_THAT(LegalMoves(Play(variant).game(), "a7"), IsEmpty());
}

TEST(ImportTest, KingsMayNotFaceAlongARankEither) {
  const VariantPtr variant =
      Imported("[mine:chess]\nflyingGeneral = true\ncastling = false");
  EXPECT_THAT(LegalMoves(Play(variant, "8/8/8/8/8/8/1k6/7K w").game()),
              ElementsAre("h1g1"));
}

TEST(ImportTest, AFlagPieceMustBeSafeUnlessThereIsASecond) {
  const VariantPtr variant =
      Imported("[mine:chess]\nflagRegionWhite = *8\nflagPieceSafe = true");
  EXPECT_FALSE(
      Play(variant, "2Nr4/8/8/8/1k6/8/5K2/8 b").game().outcome().over());
  EXPECT_EQ(Play(variant, "2NrN3/8/8/8/1k6/8/5K2/8 b").game().outcome().result,
            Result::kWhiteWins);
}

TEST(ImportTest, AFlagPieceNeedNotBeSafeIfTheCountIsZero) {
  const VariantPtr variant = Imported(
      "[mine:chess]\nflagRegionWhite = *8\nflagPieceSafe = true\n"
      "flagPieceCount = 0");
  EXPECT_EQ(Play(variant, "2Nr4/8/8/8/1k6/8/5K2/8 b").game().outcome().result,
            Result::kWhiteWins);
}

// The peer plays on here, since it sees an en passant square after a2c4.
TEST(ImportTest, NotesThatARepetitionCanComeEarlierAfterALongStep) {
  const std::string ini = "[mine:berolina]\nnFoldRule = 2";
  EXPECT_TRUE(Play(Imported(ini), "", "a2c4 g8f6 g1f3 f6g8 f3g1")
                  .game()
                  .outcome()
                  .over());
  EXPECT_THAT(Import(ini).value().notes, ElementsAre(HasSubstr("nFoldRule")));
  EXPECT_THAT(Import("[mine:berolina]\nnFoldRule = 0").value().notes,
              IsEmpty());
  EXPECT_THAT(Import("[mine:chess]").value().notes, IsEmpty());
}

TEST(ImportTest, ImportsABuiltInVariantThatTheFileLacks) {
  EXPECT_EQ(FenOf(Play(ImportVariant({}, "snailtrail").value().variant).game()),
            "6p/7/7/7/7/7/P6 w - - 0 1");
  EXPECT_TRUE(absl::IsNotFound(ImportVariant({}, "defaults").status()));
}

TEST(ImportTest, AFileMayStillDefineAParentThatTheFirstReleaseLacked) {
  const std::string ini = "[makruk:gardner]\n[mine:makruk]";
  EXPECT_EQ(Imported(ini)->rules().board.files, 5);
  EXPECT_THAT(Import(ini).value().notes,
              ElementsAre(HasSubstr("the file's makruk")));
}

TEST(ImportTest, OnTwoBoardsACaptureGoesToThePartner) {
  const Playthrough line =
      Play(Imported("[mine:bughouse]"), "", "A:e4 B:e4 A:d5 B:e5 A:exd5");
  EXPECT_THAT(FenOf(line.game()), HasSubstr("RNBQKBNR[p] w"));
  EXPECT_THAT(Import("[mine:bughouse]").value().notes,
              ElementsAre(HasSubstr("twoBoards")));
}

TEST(ImportTest, RefusesByNameWhatItCannotHonour) {
  EXPECT_EQ(ErrorOf(Import("[mine:chess]\nteleports = 4\nmines = false\n")),
            "v.ini:2: wildzero has no rule for 'teleports'");
  EXPECT_THAT(ErrorOf(Import("[mine:xianqi]")),
              HasSubstr("did you mean 'xiangqi'?"));
  EXPECT_THAT(ErrorOf(Import("[mine:chess]\ncastling = maybe")),
              HasSubstr("v.ini:2: cannot import castling"));
  EXPECT_THAT(ErrorOf(Import("[mine:a]\n[a:mine]")), HasSubstr("circle"));
  EXPECT_THAT(ErrorOf(Import("[mine]")), HasSubstr("none of the pieces"));
  EXPECT_THAT(ErrorOf(Import("[mind]")), HasSubstr("did you mean 'mind'?"));
}

}  // namespace
}  // namespace wildzero
