#include "tools/engine/playoff.h"

#include "engine/arena/elo.h"
#include "engine/nn/sparse/float_weights.h"
#include "engine/util/random.h"
#include "gtest/gtest.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// Of pairs in which one player won both games.
proto::MatchTally Sweeps(int64_t won, int64_t lost) {
  proto::MatchTally tally = EmptyTally();
  tally.set_wins(2 * won);
  tally.set_losses(2 * lost);
  tally.set_pairs(4, won);
  tally.set_pairs(0, lost);
  return tally;
}

NetPtr RandomNet(const Variant& variant, int width) {
  Random random(1);
  const FloatWeights weights =
      FloatWeights::Initial(FeaturesOf(variant), width, random);
  return Net::Parse(WriteNet(variant, EncoderOf(variant), weights, 0)).value();
}

TEST(PlayoffTest, NetsMeetByTheSearchAndPaceOfTimedPlay) {
  const VariantPtr atomic = Load("atomic");
  const NetPtr usual = RandomNet(*atomic, 256);
  const NetPtr wide = RandomNet(*atomic, 512);
  const PlayoffTerms of_usual = TermsFor(usual, wide, atomic->rules());
  const PlayoffTerms of_wide = TermsFor(wide, usual, atomic->rules());
  EXPECT_EQ(of_usual.search.algorithm(), proto::SearchConfig::ALPHABETA);
  EXPECT_EQ(of_wide.search.algorithm(), proto::SearchConfig::ALPHABETA);
  EXPECT_EQ(of_usual.allowance.nodes, 128);
  // A node at twice the width costs a quarter more.
  EXPECT_EQ(of_wide.allowance.nodes, 102);
}

TEST(PlayoffTest, BothSidesUseMctsWhereOneMust) {
  const VariantPtr atomic = Load("atomic");
  const VariantPtr dice = Load("dice");
  const NetPtr net = RandomNet(*atomic, 64);
  const NetPtr dice_net = RandomNet(*dice, 64);
  for (const PlayoffTerms& terms :
       {TermsFor(net, nullptr, atomic->rules()),
        TermsFor(nullptr, net, atomic->rules()),
        TermsFor(dice_net, dice_net, dice->rules())}) {
    EXPECT_NE(terms.search.algorithm(), proto::SearchConfig::ALPHABETA);
    EXPECT_EQ(terms.allowance.nodes, 32);
  }
}

TEST(PlayoffTest, ALeadThatMayBeLuckDecidesNothing) {
  EXPECT_FALSE(IsDecided(Sweeps(2, 0)));
  EXPECT_FALSE(IsDecided(Sweeps(8, 6)));
  EXPECT_TRUE(IsDecided(Sweeps(10, 0)));
  EXPECT_TRUE(IsDecided(Sweeps(0, 10)));
  EXPECT_TRUE(IsDecided(Sweeps(51, 49)));
}

}  // namespace
}  // namespace wildzero
