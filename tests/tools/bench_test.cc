#include "tests/support/helpers.h"
#include "tools/bench/belief_score.h"

namespace wildzero {
namespace {

TEST(BeliefScoreTest, FindsTheKingFarMoreOftenThanAGuess) {
  BeliefScore score;
  for (int seed = 0; seed < 8; ++seed) {
    Random random(seed);
    Playthrough play = Play(Load("kriegspiel"));
    while (!play.game().outcome().over() && play.plies() < 160)
      play.Apply(RandomTry(play.game(), random));
    score.Add(play, seed);
  }
  // A side that has from 1 to 16 pieces sees from 63 to 48 other squares.
  EXPECT_GT(score.guessed(), 1.0 / 63);
  EXPECT_LT(score.guessed(), 1.0 / 48);
  EXPECT_GT(score.found(), 5 * score.guessed());
}

}  // namespace
}  // namespace wildzero
