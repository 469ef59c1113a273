// A double step follows a file that changes the pawn's moves or its start.

#include "engine/variants/variant_compiler.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

constexpr std::string_view kBerolina =
    "pieces { name: 'pawn' moves: 'fmFfcW' }";
constexpr std::string_view kThirdRank =
    "start { fen: 'rnbqkbnr/8/pppppppp/8/8/PPPPPPPP/8/RNBQKBNR w KQkq - 0 1' }";

VariantPtr Child(std::string_view text, std::string_view parent = "chess") {
  return ParseVariant(
             "parent: '" + std::string(parent) + "' " + std::string(text), "v")
      .value();
}

std::vector<std::string> Moves(const VariantPtr& variant, std::string_view from,
                               std::string_view after = "") {
  return LegalMoves(Play(variant, "", after).game(), from);
}

TEST(LongStepsTest, BerolinaPawnsStepTwiceDiagonally) {
  const VariantPtr variant = Child(kBerolina);
  EXPECT_THAT(Moves(variant, "e2"),
              ElementsAre("e2c4", "e2d3", "e2f3", "e2g4"));
  // As Fairy-Stockfish counts its `berolina`.
  EXPECT_EQ(Play(variant).game().Perft(4), 882717);
}

TEST(LongStepsTest, EachSideFollowsItsOwnMoves) {
  const VariantPtr variant = Child("black { " + std::string(kBerolina) + " }");
  EXPECT_THAT(Moves(variant, "e2"), ElementsAre("e2e3", "e2e4"));
  EXPECT_THAT(Moves(variant, "a7", "e4"), ElementsAre("a7b6", "a7c5"));
  EXPECT_THAT(
      LegalMoves(
          Play(Child(kBerolina, "horde"), "4k3/8/8/8/8/8/8/P7 w").game()),
      ElementsAre("a1b2", "a1c3"));
}

TEST(LongStepsTest, APawnWithItsOwnFirstMoveHasNoOther) {
  EXPECT_THAT(Moves(Child("pieces { name: 'pawn' moves: 'fmFfcWifmH' }"), "a2"),
              ElementsAre("a2a5", "a2b3"));
}

TEST(LongStepsTest, ARowOfPawnsOnTheThirdRankStepsTwice) {
  const VariantPtr variant = Child(kThirdRank);
  EXPECT_THAT(Moves(variant, "a3"), ElementsAre("a3a4", "a3a5"));
  EXPECT_THAT(Moves(variant, "h6", "a4"), ElementsAre("h6h4", "h6h5"));
  EXPECT_THAT(Moves(variant, "b6", "a5"), testing::Contains("b6a5"));
}

TEST(LongStepsTest, InitialMovesHoldFromTheThirdRank) {
  const VariantPtr variant =
      Child("pieces { name: 'pawn' moves: 'fmWfcFifmnD' zone_moves: [] }" +
            std::string(kThirdRank));
  EXPECT_THAT(Moves(variant, "a3"), ElementsAre("a3a4", "a3a5"));
  EXPECT_THAT(Moves(variant, "h6", "a4"), ElementsAre("h6h4", "h6h5"));
}

TEST(LongStepsTest, StatedZonesAndMerePositionsChangeNothing) {
  EXPECT_THAT(Moves(Child("pieces { name: 'pawn' zone_moves: [] }" +
                          std::string(kThirdRank)),
                    "a3"),
              ElementsAre("a3a4"));
  EXPECT_EQ(
      Child("start { fen: '4k3/8/8/8/8/4P3/8/4K3 w - - 0 1' }")->fingerprint(),
      Load("chess")->fingerprint());
}

TEST(LongStepsTest, RulesStoredInANetOrARunStayAsTheyAre) {
  proto::Variant stored = Load("chess")->spec();
  stored.mutable_pieces(0)->set_moves("fmFfcW");
  EXPECT_THAT(Moves(CompileVariant(stored).value(), "a2"),
              ElementsAre("a2a3", "a2a4", "a2b3"));
}

}  // namespace
}  // namespace wildzero
