// Boards of over 128 squares. properties_test plays random games on them too.
#include <bitset>

#include "engine/player/thinker.h"
#include "proto/config.pb.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

using Model = std::bitset<kMaxSquares>;

// Whole words are often empty or full, where carries and borrows go wrong.
std::pair<Bits256, Model> RandomSet(Random& random) {
  std::pair<Bits256, Model> set;
  for (Square first = 0; first < kMaxSquares; first += 64) {
    const int density = RandomIndex(random, 3);
    for (Square square = first; square < first + 64; ++square) {
      if (RandomIndex(random, 2) >= density) continue;
      set.first |= Bit(square);
      set.second.set(square);
    }
  }
  return set;
}

Model ModelOf(const Bits256& set) {
  Model model;
  for (const Square square : Each(set)) model.set(square);
  return model;
}

Model Sum(Model a, Model b) {
  while (b.any()) std::tie(a, b) = std::pair(a ^ b, (a & b) << 1);
  return a;
}

TEST(Bits256Test, AgreesWithTheStandardBitset) {
  Random random(1);
  for (int count = 0; count < kMaxSquares; ++count) {
    const auto [a, model_a] = RandomSet(random);
    const auto [b, model_b] = RandomSet(random);
    EXPECT_EQ(ModelOf(a & ~b), model_a & ~model_b);
    EXPECT_EQ(ModelOf(a ^ b), model_a ^ model_b);
    EXPECT_EQ(ModelOf(a << count), model_a << count);
    EXPECT_EQ(ModelOf(a >> count), model_a >> count);
    EXPECT_EQ(Sum(ModelOf(a - b), model_b), model_a);
    EXPECT_EQ(a == b, model_a == model_b);
    EXPECT_EQ(Has(a, count), model_a[count]);
    EXPECT_EQ(Count(a), model_a.count());
    if (model_a.none()) continue;
    EXPECT_EQ(model_a >> Last(a), Model(1));
    EXPECT_EQ(model_a << (kMaxSquares - 1 - First(a)), ~(~Model() >> 1));
  }
}

// Ten pawns have three steps; knights and champions two, and wizards one.
TEST(OmegaTest, HasFortyFirstMoves) {
  EXPECT_EQ(Play(Load("omega")).game().Perft(1), 10 * 3 + 4 * 2 + 2);
}

TEST(OmegaTest, HasItsFoolsMateAndScholarsMate) {
  for (const char* moves :
       {"Wb4 Nh9 Wc7 Nj8 Wf8", "g6 g7 Bd6 Bd7 Qk7 Nh9 Qxh10"}) {
    const Outcome end = Play(Load("omega"), "", moves).game().outcome();
    EXPECT_EQ(end.result, Result::kWhiteWins) << moves;
    EXPECT_EQ(end.ending, Ending::kCheckmate) << moves;
  }
}

TEST(OmegaTest, APawnIsTakenOnEitherSquareThatItPassed) {
  const Playthrough play =
      Play(Load("omega"), "12/6k5/12/12/12/12/5p6/3p8/12/4P7/10K1/12 w", "e6");
  EXPECT_THAT(LegalMoves(play.game(), "d5"), ElementsAre("d5d4", "d5e4"));
  EXPECT_THAT(LegalMoves(play.game(), "f6"), ElementsAre("f6e5", "f6f5"));
}

TEST(OmegaTest, ACornerIsEnteredOnlyDiagonally) {
  const Playthrough play =
      Play(Load("omega"), "12/10K1/12/12/12/12/12/12/12/12/6k5/12 w");
  EXPECT_THAT(LegalMoves(play.game()),
              UnorderedElementsAre("k11j11", "k11j10", "k11k10", "k11l12"));
}

TEST(LargestBoardTest, BothSearchesFindAMateInTwo) {
  const VariantPtr variant = Load("tests/data/variants/vast.textproto");
  const Playthrough ladder =
      Play(variant, "16/8k7/R15/1R14/16/16/16/16/16/16/16/16/16/16/16/K15[] w");
  for (const auto algorithm :
       {proto::SearchConfig::MCTS, proto::SearchConfig::ALPHABETA}) {
    proto::SearchConfig config;
    config.set_algorithm(algorithm);
    const SearchReport report =
        Thinker(NetPtr(), config)
            .Think(ladder, {.simulations = 50000, .uses_tables = false});
    EXPECT_EQ(report.lines[0].plies_to_win, 3);
  }
}

}  // namespace
}  // namespace wildzero
