#include "tools/engine/playoff.h"

#include "engine/arena/elo.h"
#include "gtest/gtest.h"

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

TEST(PlayoffTest, ALeadThatMayBeLuckDecidesNothing) {
  EXPECT_FALSE(IsDecided(Sweeps(2, 0)));
  EXPECT_FALSE(IsDecided(Sweeps(8, 6)));
  EXPECT_TRUE(IsDecided(Sweeps(10, 0)));
  EXPECT_TRUE(IsDecided(Sweeps(0, 10)));
  EXPECT_TRUE(IsDecided(Sweeps(51, 49)));
}

}  // namespace
}  // namespace wildzero
