// The lab's statistics, on simulated players whose strengths are known.
#include <cmath>
#include <map>

#include "absl/strings/ascii.h"
#include "engine/arena/elo.h"
#include "engine/util/checksum.h"
#include "tests/support/helpers.h"
#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/material_trials.h"
#include "tools/lab/balance/panel.h"
#include "tools/lab/balance/trends.h"
#include "tools/lab/balance/verdict.h"
#include "tools/lab/tournaments/tournament.h"
#include "tools/lab/tuning/choices.h"
#include "tools/lab/tuning/rule_changes.h"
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
  // As usual a spread, at six degrees of freedom.
  const std::vector<double> values = {1, 2, 3};
  EXPECT_NEAR(WithSpread({2, 2, 2}, values, 1).margin(), 2.447 / std::sqrt(3),
              1e-2);
  EXPECT_NEAR(Difference({5, 2, 8}, {1, -3, 5}).margin(), 5, 1e-9);
}

// Each is unlike any other.
Games GamesAt(double score, int count, Random& random) {
  Games games(count);
  for (proto::PlayedGame& game : games) {
    const int opening = RandomIndex(random, 1 << 20);
    for (int ply = 0; ply < 6; ++ply) game.add_actions(opening);
    game.add_actions(RandomIndex(random, 1 << 30));
    game.set_result(PlayOne(score, 0, random) > 0
                        ? proto::GameRecord::WHITE_WINS
                        : proto::GameRecord::BLACK_WINS);
  }
  return games;
}

TEST(PanelTest, IntervalsHoldForOtherNets) {
  Random random(1);
  for (const double spread : {0.0, 0.02, 0.04}) {
    int covered = 0;
    for (int trial = 0; trial < 100; ++trial) {
      std::vector<Games> by_net(3);
      for (Games& games : by_net)
        games = GamesAt(absl::Gaussian(random, 0.55, spread), 300, random);
      covered += !OverPanel(by_net, WhiteScoreOf).estimate.Excludes(0.55);
    }
    EXPECT_GE(covered, 90) << spread;
  }
}

TEST(PanelTest, AFewOpeningsThatDifferWidenTheInterval) {
  Random random(1);
  const Games varied =
      Joined<Games>({GamesAt(0.3, 500, random), GamesAt(0.7, 500, random)});
  Games two_lines = varied;
  for (int i = 0; i < 1000; ++i) {
    for (int ply = 0; ply < 6; ++ply) two_lines[i].set_actions(ply, i / 500);
  }
  EXPECT_NEAR(WhiteScoreOf(varied).estimate.margin(), 0.031, 0.002);
  EXPECT_GT(WhiteScoreOf(two_lines).estimate.margin(), 0.2);
}

// Of a variant in which White scores these at three strengths.
VariantReport ReportOf(std::array<double, 3> scores, int games) {
  Random random(1);
  const auto level = [&](const char* key, double score) {
    return Level{
        key, absl::StrCat(key, " nodes"), {GamesAt(score, games, random)}};
  };
  const Levels levels{level("low", scores[0]), level("middle", scores[1]),
                      level("full", scores[2]), level("half_time", scores[1])};
  const Games& full = levels.full.by_net[0];
  VariantReport report{"v", games};
  report.sections = {
      {"summary", "", {WhiteScoreOf(full), DrawRateOf(full)}},
      {"first_moves", "", {{"e4", "e4", {}, Figure::kShare, games * 4 / 5}}}};
  AddTrends(levels, report);
  const Spending spent{absl::Minutes(2), games, 100};
  MarkUnknown(spent, report);
  AddVerdict(spent, "my game.textproto", report);
  return report;
}

TEST(VerdictTest, SaysWhoIsFavouredAndWhereThatIsHeading) {
  const VariantReport growing = ReportOf({0.5, 0.55, 0.6}, 3000);
  EXPECT_THAT(
      growing.verdict,
      ElementsAre(HasSubstr("White is clearly favoured"),
                  HasSubstr("White's edge grows"), HasSubstr("Draws are rare"),
                  HasSubstr("dominates: e4, in 80%"),
                  HasSubstr("Stronger players may")));
  EXPECT_THAT(growing.next_steps[0],
              HasSubstr("tune rules 'my game.textproto'"));
  const VariantReport fading = ReportOf({0.63, 0.5, 0.5}, 3000);
  EXPECT_FALSE(fading.settled);
  EXPECT_THAT(fading.verdict[0], HasSubstr("Neither side"));
  EXPECT_THAT(fading.verdict[1], HasSubstr("White's edge fades"));
  const VariantReport steady = ReportOf({0.2, 0.2, 0.2}, 3000);
  EXPECT_TRUE(steady.settled);
  EXPECT_THAT(steady.verdict[0], HasSubstr("Black is heavily favoured"));
}

TEST(VerdictTest, AFigureThatTheBudgetCannotSupportIsUnknown) {
  // Twenty games give twice the margin that is of use, and so need four times
  // the time, and half as much again to be safe.
  const VariantReport report = ReportOf({0.5, 0.5, 0.5}, 20);
  EXPECT_THAT(report.verdict[0],
              testing::ContainsRegex("unknown.*--time 1[123]m"));
  EXPECT_THAT(report.sections[0].figures[0].Text(), Not(HasSubstr("%")));
  EXPECT_FALSE(report.settled);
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
  const Variant& chess = *Load("chess");
  const Rules& rules = chess.rules();
  Random random(1);
  const Clusters many = PlantedGames(rules, planted, 40000, random);
  const std::vector<Section> sections =
      FitPieceValues(chess, ValueUnit(rules, many), many);
  // The army is 8 + 2 * (2 + 4 + 3) + 7 pawns, and a pawn 0.4 logits.
  EXPECT_NEAR(sections[2].Find("Q")->estimate.value, 7.0 / 33, 0.01);
  EXPECT_NEAR(sections[3].Find("R")->estimate.value, 208, 15);
  const Section& fitted = sections[0];
  ASSERT_EQ(fitted.figures.size(), planted.size());
  for (const Figure& figure : fitted.figures)
    EXPECT_NEAR(figure.estimate.value / planted.at(figure.key), 1, 0.1)
        << figure.key;

  int covered = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const Section few =
        FitPieceValues(chess, 0, PlantedGames(rules, planted, 2000, random))[0];
    covered += !few.Find("R")->estimate.Excludes(3);
  }
  EXPECT_GE(covered, 88);
}

TEST(PieceValuesTest, APawnThatHardlyMattersIsNotTheUnit) {
  const Variant& chess = *Load("chess");
  Random random(1);
  const Clusters games = PlantedGames(
      chess.rules(), {{"P", 0.05}, {"N", 2}, {"R", 4}}, 4000, random);
  const Section values =
      FitPieceValues(chess, ValueUnit(chess.rules(), games), games)[0];
  EXPECT_THAT(values.title, HasSubstr("a rook is 1"));
  EXPECT_NEAR(values.Find("N")->estimate.value, 0.5, 0.07);
}

// Their outcomes are drawn from a count of the material in each FEN.
TEST(PieceValuesTest, TrialsRecoverWhatDecidesTheirGames) {
  const VariantPtr variant = Load("crazyhouse");
  const std::map<char, double> planted = {
      {'p', 1}, {'n', 2}, {'b', 4}, {'r', 3}, {'q', 6}};
  Random random(1);
  Games games(40);
  for (proto::PlayedGame& game : games) {
    Playthrough play = Play(variant);
    game.set_start_fen(play.start_fen());
    while (play.plies() < 15 && !play.game().outcome().over()) {
      const Action move = play.game().RandomAction(random);
      if (move.captures() && play.game().Legal().size() > 5) continue;
      play.Apply(move);
      game.add_actions(move.bits());
      game.add_values(0);
    }
    game.set_result(proto::GameRecord::DRAW);
  }
  const MaterialTrials trials(variant, games, 12000, 1, StopSignal());
  ASSERT_EQ(trials.starts().size(), 12000);
  Games played;
  for (const std::string& fen : trials.starts()) {
    double pawns = 0;
    for (size_t i = 0; fen[i] != ' '; ++i) {
      const auto piece = planted.find(absl::ascii_tolower(fen[i]));
      if (piece == planted.end()) continue;
      pawns += piece->second * (absl::ascii_isupper(fen[i]) ? 1 : -1) *
               (i > fen.find('[') ? 1.5 : 1);
    }
    proto::PlayedGame& game = played.emplace_back();
    game.set_start_fen(fen);
    game.set_result(PlayOne(Logistic(0.4 * pawns), 0, random) > 0
                        ? proto::GameRecord::WHITE_WINS
                        : proto::GameRecord::BLACK_WINS);
  }
  const std::vector<Section> values =
      FitPieceValues(*variant, 0, trials.ClustersOf(played));
  for (const auto& [letter, value] : planted) {
    const std::string key(1, absl::ascii_toupper(letter));
    EXPECT_NEAR(values[0].Find(key)->estimate.value / value, 1, 0.2) << key;
    EXPECT_NEAR(values[1].Find(key)->estimate.value / value, 1.5, 0.3) << key;
  }
}

Games OneRookEnding(const VariantPtr& chess) {
  const Playthrough play =
      Play(chess, "r3k3/7p/8/8/8/8/7P/1R2K3 w", "Kd1 Kd8 Kc1 Kc8 Kc2 Kc7");
  Games games(1);
  games[0].set_start_fen(play.start_fen());
  games[0].set_result(proto::GameRecord::DRAW);
  for (const Action action : play.actions()) {
    games[0].add_actions(action.bits());
    games[0].add_values(0);
  }
  return games;
}

TEST(MaterialTrialsTest, AStopEndsTheDrawing) {
  const VariantPtr chess = Load("chess");
  StopSignal stop;
  stop.Request();
  const MaterialTrials trials(chess, OneRookEnding(chess), 50, 1, stop);
  EXPECT_THAT(trials.starts(), testing::IsEmpty());
}

TEST(MaterialTrialsTest, NoneIsSmallEnoughToBePlayedByTables) {
  const VariantPtr chess = Load("chess");
  const MaterialTrials trials(chess, OneRookEnding(chess), 50, 1, StopSignal());
  EXPECT_GT(trials.starts().size(), 10);
  for (const std::string& fen : trials.starts()) {
    EXPECT_GT(std::ranges::count_if(fen.substr(0, fen.find(' ')),
                                    absl::ascii_isalpha),
              5)
        << fen;
  }
}

TEST(GameFiguresTest, AMoveAndItsWallAreOnePly) {
  const Playthrough play = Play(Load("duck"), "", "e2e4,e4a5 e7e5,e5a4");
  Games games(1);
  games[0].set_start_fen(play.start_fen());
  for (const Action action : play.actions())
    games[0].add_actions(action.bits());
  const Section summary = GameSections(Load("duck"), games)[0];
  EXPECT_EQ(summary.Find("plies")->estimate.value, 2);
  // The duck on a5 stops one of Black's twenty moves.
  EXPECT_EQ(summary.Find("branching")->estimate.value, 19.5);
}

TEST(RuleChangesTest, AFreeStepIsProposedOnceWhateverItCouldGate) {
  std::map<std::string, int> starts;
  for (const RuleChange& change : ProposedChanges(*Load("seirawan"), kWhite))
    EXPECT_EQ(++starts[change.fields.start().fen()], 1);
  EXPECT_GT(starts.size(), 10);
}

TEST(RuleChangesTest, AKeyReachesAPieceByItsName) {
  const std::vector<RuleChange> changes =
      ChosenChanges({"black.pieces.knight.moves=N,NW",
                     "pieces.pawn.promotion.to=<['rook', 'queen']>"})
          .value();
  ASSERT_EQ(changes.size(), 2);
  const proto::Variant& fields = changes[1].fields;
  EXPECT_EQ(fields.black().pieces(0).name(), "knight");
  EXPECT_EQ(fields.black().pieces(0).moves(), "NW");
  EXPECT_THAT(fields.pieces(0).promotion().to(), ElementsAre("rook", "queen"));
}

TEST(RuleChangesTest, ProposalsHandicapTheFavouredSide) {
  const auto labels = [](const std::string& name, Color favoured) {
    std::vector<std::string> all;
    for (const RuleChange& change : ProposedChanges(*Load(name), favoured))
      all.push_back(change.label);
    return all;
  };
  EXPECT_THAT(labels("three-check", kWhite),
              testing::IsSupersetOf(
                  {"White needs 4 checks", "Black needs 2 checks",
                   "White lacks the pawn on a2", "White may not castle",
                   "Black's pawn begins on c6, not c7"}));
  EXPECT_THAT(labels("crazyhouse", kBlack),
              testing::IsSupersetOf({"White begins with a pawn in hand",
                                     "Black lacks the queen on d8"}));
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

// From the tables of Student's t.
TEST(StatisticsTest, TAllowsForComparisons) {
  EXPECT_NEAR(TForComparisons(1, 1), 12.706, 0.02);
  EXPECT_NEAR(TForComparisons(1, 3), 3.182, 0.005);
  EXPECT_NEAR(TForComparisons(5, 9), 3.250, 0.005);
}

// Nets of like candidates differ by 60 Elo, and their games add an error of 30.
TEST(StatisticsTest, LikeCandidatesSeldomDifferOverRepeats) {
  Random random(1);
  const auto differences = [&](double gap) {
    int found = 0;
    for (int trial = 0; trial < 400; ++trial) {
      std::vector<std::vector<Estimate>> repeats;
      for (int seed = 0; seed < 4; ++seed) {
        const double lead = absl::Gaussian(random, gap, std::hypot(60, 30)) / 2;
        const double margin = kZ95 * 30 / 2;
        repeats.push_back({{lead, lead - margin, lead + margin},
                           {-lead, -lead - margin, -lead + margin}});
      }
      found += MeansOfRepeats(repeats, 1)[0].Excludes(0);
    }
    return found / 400.0;
  };
  EXPECT_LT(differences(0), 0.07);
  EXPECT_GT(differences(300), 0.95);
}

TEST(ReportTest, UsersTextStaysText) {
  VariantReport variant{"=<b>\"x\""};
  variant.findings = variant.verdict = variant.next_steps = {"<script>"};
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
