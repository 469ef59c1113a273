// The lab's statistics, on simulated players whose strengths are known.
#include <cmath>
#include <map>

#include "engine/arena/elo.h"
#include "engine/util/checksum.h"
#include "tests/support/helpers.h"
#include "tools/lab/balance/choices.h"
#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/piece_values.h"
#include "tools/lab/tournaments/tournament.h"
#include "tools/lab/tuning/spsa.h"
#include "trainer/coordinator/job_board.h"

namespace wildzero {
namespace {

using testing::AllOf;
using testing::Not;

double Logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

double PlayOne(double win, double draw, Random& random) {
  const double luck = absl::Uniform(random, 0.0, 1.0);
  return luck < win ? 1 : luck < win + draw ? 0.5 : 0;
}

TEST(MeanTest, IntervalsCoverTheTruth) {
  constexpr int kTrials = 2000;
  Random random(1);
  for (const auto& [win, draw] :
       {std::pair{0.5, 0.0}, {0.3, 0.5}, {0.1, 0.1}}) {
    int shares = 0;
    int amounts = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      Mean mean;
      for (int game = 0; game < 300; ++game)
        mean.Add(PlayOne(win, draw, random));
      shares += !mean.Share().Excludes(win + draw / 2);
      amounts += !mean.Amount().Excludes(win + draw / 2);
    }
    EXPECT_NEAR(1.0 * shares / kTrials, 0.95, 0.02) << win;
    EXPECT_NEAR(1.0 * amounts / kTrials, 0.95, 0.02) << win;
  }
}

TEST(MeanTest, RepeatedGamesDoNotNarrowAnInterval) {
  Games once(20);
  for (int i = 0; i < 20; ++i) {
    once[i].add_actions(i);
    once[i].set_result(i < 15 ? proto::GameRecord::WHITE_WINS
                              : proto::GameRecord::DRAW);
  }
  Games often;
  for (int i = 0; i < 50; ++i)
    often.insert(often.end(), once.begin(), once.end());
  EXPECT_DOUBLE_EQ(WhiteScoreOf(often).estimate.value, 0.875);
  EXPECT_NEAR(WhiteScoreOf(often).estimate.low, WhiteScoreOf(once).estimate.low,
              1e-9);
}

// The values are from tables of the normal and of Student's distribution.
TEST(EstimateTest, ManyComparisonsAndFewNetsWidenIntervals) {
  EXPECT_NEAR(ZForComparisons(1), 1.960, 1e-3);
  EXPECT_NEAR(ZForComparisons(50), 3.291, 1e-3);
  const std::vector<double> values = {1, 2, 3};
  EXPECT_NEAR(WithSpread({2, 2, 2}, values).margin(), 4.303 / std::sqrt(3),
              1e-3);
  EXPECT_NEAR(Difference({5, 2, 8}, {1, -3, 5}).margin(), 5, 1e-9);
}

TEST(SpsaTest, FindsAKnownOptimumThroughTheNoiseOfGames) {
  const Point optimum = {0.3, 0.7, 0.5};
  const auto elo = [&](const Point& point) {
    double loss = 0;
    for (size_t i = 0; i < point.size(); ++i)
      loss += 500 * std::pow(point[i] - optimum[i], 2);
    return -loss;
  };
  const Point start = {0.8, 0.2, 0.9};
  ASSERT_LT(elo(start), -300);
  for (int seed = 1; seed <= 10; ++seed) {
    Random random(seed);
    const auto play = [&](int,
                          const std::vector<std::pair<Point, Point>>& duels) {
      std::vector<double> scores;
      for (const auto& [first, second] : duels) {
        double& score = scores.emplace_back();
        for (int game = 0; game < 10; ++game)
          score +=
              PlayOne(ScoreFromElo(elo(first) - elo(second)), 0, random) / 10;
      }
      return absl::StatusOr<std::vector<double>>(scores);
    };
    EXPECT_GT(elo(Spsa(start, 75, 8, seed + 100, play).value()), -10) << seed;
  }
}

// Each game keeps its material for ten positions, which count as one.
std::vector<LogisticFit::Cluster> PlantedGames(
    const Rules& rules, const std::map<std::string, double>& values, int games,
    Random& random) {
  std::vector<LogisticFit::Cluster> clusters(games);
  for (LogisticFit::Cluster& cluster : clusters) {
    LogisticFit::Terms terms;
    double pawns = 0;
    for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
      const int surplus = RandomIndex(random, 3) - 1;
      if (surplus == 0 || !values.contains(rules.kinds[kind].letter)) continue;
      terms.emplace_back(kind, surplus);
      pawns += surplus * values.at(rules.kinds[kind].letter);
    }
    cluster.rows.assign(10, {terms, PlayOne(Logistic(0.4 * pawns), 0, random)});
  }
  return clusters;
}

TEST(PieceValuesTest, PlantedValuesAreRecoveredWithHonestIntervals) {
  const std::map<std::string, double> planted = {
      {"P", 1}, {"N", 2}, {"B", 4}, {"R", 3}, {"Q", 7}};
  const Rules& rules = Load("chess")->rules();
  Random random(1);
  const Section fitted =
      FitPieceValues(rules, PlantedGames(rules, planted, 40000, random))[0];
  ASSERT_EQ(fitted.figures.size(), planted.size());
  for (const Figure& figure : fitted.figures)
    EXPECT_NEAR(figure.estimate.value / planted.at(figure.key), 1, 0.1)
        << figure.key;

  int covered = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Section few =
        FitPieceValues(rules, PlantedGames(rules, planted, 2000, random))[0];
    covered += !few.Find("R")->estimate.Excludes(3);
  }
  EXPECT_GE(covered, 88);
}

TEST(RatingTest, IntervalsCoverKnownStrengths) {
  const std::array<double, 4> elos = {-150, -50, 0, 200};
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 250; ++trial) {
    std::vector<Pairing> pairings;
    for (int first = 0; first < 4; ++first) {
      for (int second = first + 1; second < 4; ++second) {
        proto::MatchTally tally = EmptyTally();
        const double score = ScoreFromElo(elos[first] - elos[second]);
        for (int pair = 0; pair < 100; ++pair) {
          const auto halves = static_cast<int>(
              2 * (PlayOne(score, 0, random) + PlayOne(score, 0, random)));
          tally.set_pairs(halves, tally.pairs(halves) + 1);
        }
        pairings.push_back({first, second, tally});
      }
    }
    for (const Standing& standing : Rate(4, pairings))
      covered += !standing.elo.Excludes(elos[standing.player]);
  }
  EXPECT_NEAR(covered / 1000.0, 0.95, 0.025);
}

TEST(ReportTest, UsersTextStaysText) {
  VariantReport variant{"=<b>\"x\""};
  variant.findings = {"<script>"};
  variant.sections = {{"summary",
                       "<i>",
                       {{"white_score", "<u>", {0.5, 0.25, 0.75}},
                        {"draw_rate", "Draws", {}}}}};
  const Report report{"<a>", {variant}};
  EXPECT_THAT(
      ReportAsCsv(report),
      HasSubstr("\"'=<b>\"\"x\"\"\",summary,white_score,0.5,0.25,0.75,0\r\n"));
  for (const char* tag : {"<b>", "<script>", "<i>", "<u>", "<a>"})
    EXPECT_THAT(ReportAsHtml(report),
                AllOf(HasSubstr("&lt;b&gt;"), Not(HasSubstr(tag))));
}

TEST(ChoicesTest, EveryCombinationUpToALimit) {
  EXPECT_THAT(
      Combinations({"a=1, 2", "b: <x|y>!"}).value(),
      ElementsAre(ElementsAre("a=1", "b: x!"), ElementsAre("a=1", "b: y!"),
                  ElementsAre("a=2", "b: x!"), ElementsAre("a=2", "b: y!")));
  EXPECT_THAT(ErrorOf(Combinations(std::vector<std::string>(7, "a=1,2"))),
              HasSubstr("more than 64"));
}

TEST(JobBoardTest, AJobWaitsForItsNetAndOutlivesALostLease) {
  const absl::Duration term = absl::Seconds(5);
  JobBoard board;
  proto::GamesRequest request;
  request.add_jobs()->set_id("job");
  request.mutable_jobs(0)->mutable_job()->add_players()->set_net(Sha256("net"));
  EXPECT_THAT(board.Ask(request, absl::Seconds(0)).missing_nets(),
              ElementsAre(Sha256("net")));
  EXPECT_EQ(board.Lease(absl::Seconds(0), term), nullptr);
  request.add_nets("net");
  EXPECT_THAT(board.Ask(request, absl::Seconds(1)).missing_nets(), IsEmpty());
  EXPECT_NE(board.Lease(absl::Seconds(1), term), nullptr);
  EXPECT_EQ(board.Lease(absl::Seconds(2), term), nullptr);
  EXPECT_NE(board.Lease(absl::Seconds(7), term), nullptr);
  proto::FinishedJob finished;
  finished.set_id("job");
  board.Finish(finished);
  EXPECT_EQ(board.Ask(request, absl::Seconds(8)).finished_size(), 1);
}

}  // namespace
}  // namespace wildzero
