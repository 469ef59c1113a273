// Whom a kept net plays, and what its match makes of it.
#include "trainer/coordinator/ladder.h"

#include <cmath>
#include <filesystem>
#include <functional>
#include <random>

#include "engine/arena/elo.h"
#include "engine/util/checksum.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

constexpr int kGames = 160;

class LadderTest : public testing::Test {
 protected:
  LadderTest() { record_.mutable_variant()->set_name("chess"); }

  // Keeps a net, whose file is its number, and returns its opponent's number.
  int Challenge(int64_t positions) {
    record_.mutable_counts()->set_positions(positions);
    EXPECT_OK(ladder_.Keep(std::to_string(record_.nets_size() + 1), 1, false));
    ladder_.BeginMatch(kGames, 0);
    int number = record_.nets_size();
    while (number > 0 &&
           Sha256(std::to_string(number)) != ladder_.Contestants().second)
      --number;
    return number;
  }

  // The challenger wins those games of which `wins` says so, and loses the
  // rest.
  void Play(const std::function<bool()>& wins) {
    RatingMatch& match = *ladder_.match();
    while (const auto part = match.Lease({}, absl::Hours(1))) {
      proto::MatchTally tally = EmptyTally();
      for (int pair = 0; pair < part->games / 2; ++pair) {
        const int won = (wins() ? 1 : 0) + (wins() ? 1 : 0);
        tally.set_wins(tally.wins() + won);
        tally.set_losses(tally.losses() + 2 - won);
        tally.set_pairs(2 * won, tally.pairs(2 * won) + 1);
      }
      match.Finish(part->lease, tally);
    }
    ladder_.ConcludeMatch();
  }

  // Rates a net that wins this many games, and returns its opponent's number.
  int Rate(int64_t positions, int wins) {
    const int opponent = Challenge(positions);
    Play([&] { return wins-- > 0; });
    return opponent;
  }

  double LastElo() const {
    return ChainedElo(record_.nets(), record_.nets_size()).elo;
  }

  const RunDirectory run_{ScratchDirectory()};
  proto::VariantRecord record_;
  Ladder ladder_{run_, record_};
};

TEST_F(LadderTest, TheAnchorStaysUntilTheBestHasFourTimesItsPositions) {
  EXPECT_EQ(Rate(100, kGames), 0);
  EXPECT_EQ(Rate(200, 90), 1);
  EXPECT_EQ(Rate(399, 96), 1);
  EXPECT_EQ(Rate(400, 96), 1);
  EXPECT_EQ(Rate(500, 96), 4);
  EXPECT_EQ(Rate(600, 96), 4);
  EXPECT_EQ(record_.best(), 6);
  EXPECT_NEAR(LastElo(), 2 * 70.4, 0.1);  // A score of 60%, twice.
}

TEST_F(LadderTest, AnAnchorThatIsOutclassedGivesWay) {
  Rate(100, kGames);
  EXPECT_EQ(Rate(110, 120), 1);  // 75% is 191 Elo,
  EXPECT_EQ(Rate(120, 128), 1);  // and 80% is 241.
  EXPECT_EQ(Rate(130, 80), 3);
}

TEST_F(LadderTest, BeatingTheAnchorByFarLessThanTheBestDidIsNotEnough) {
  Rate(100, kGames);
  Rate(200, 120);
  EXPECT_EQ(Rate(210, 84), 1);
  EXPECT_EQ(record_.best(), 2);
  EXPECT_EQ(Rate(220, 114), 1);
  EXPECT_EQ(record_.best(), 4);
}

TEST_F(LadderTest, AWiderNetPlaysTheBest) {
  record_.mutable_counts()->set_width(256);
  Rate(100, kGames);
  Rate(200, 90);
  record_.mutable_counts()->set_width(512);
  EXPECT_EQ(Rate(210, 90), 2);
}

TEST_F(LadderTest, TheBestStandsInForAnAnchorThatWasDeleted) {
  Rate(100, kGames);
  Rate(200, 90);
  ASSERT_TRUE(std::filesystem::remove(run_.NetFile("chess", 1)));
  EXPECT_EQ(Rate(210, 90), 2);
}

// A match has a standard error of 28 Elo. The sum of 29 would have 150, and
// that of three or four about 55.
TEST_F(LadderTest, ARatingIsNearTheTruthAfterManySmallGains) {
  constexpr int kRuns = 8;
  constexpr int kNets = 30;
  constexpr double kGain = 12;
  Random random(1);
  double squares = 0;
  for (int run = 0; run < kRuns; ++run) {
    record_.clear_nets();
    record_.clear_best();
    for (int net = 1; net <= kNets; ++net) {
      const int opponent = Challenge(std::llround(1e5 * std::pow(1.15, net)));
      std::bernoulli_distribution wins(
          1 / (1 + std::pow(10, kGain * (opponent - net) / 400)));
      Play([&] { return wins(random); });
    }
    squares += std::pow(LastElo() - kGain * (kNets - 1), 2);
  }
  EXPECT_LT(std::sqrt(squares / kRuns), 90);
}

}  // namespace
}  // namespace wildzero
