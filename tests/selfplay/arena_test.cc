// Match statistics, openings, and outside engines that misbehave.
#include <set>

#include "engine/arena/elo.h"
#include "engine/arena/match.h"
#include "engine/arena/openings.h"
#include "engine/arena/uci_player.h"
#include "engine/util/stopwatch.h"
#include "engine/util/text.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// A pair between players `elo` apart, who draw a fifth of their games.
proto::MatchTally SimulatedPair(double elo, Random& random) {
  proto::MatchTally tally = EmptyTally();
  for (int game = 0; game < 2; ++game) {
    const double luck = absl::Uniform(random, 0.0, 1.0) - ScoreFromElo(elo);
    if (luck < -0.1) tally.set_wins(tally.wins() + 1);
    if (luck >= 0.1) tally.set_losses(tally.losses() + 1);
  }
  tally.set_draws(2 - tally.wins() - tally.losses());
  tally.set_pairs(static_cast<int>(2 * tally.wins() + tally.draws()), 1);
  return tally;
}

TEST(EloTest, ThreeQuartersIs191) {
  proto::MatchTally tally = EmptyTally();
  tally.set_wins(150);
  tally.set_losses(50);
  tally.set_pairs(2, 50);
  tally.set_pairs(4, 50);
  const EloEstimate estimate = EstimateElo(tally);
  EXPECT_NEAR(estimate.elo, 190.85, 0.01);
  // The pairs' standard error is 0.025, so the score lies within 0.701 to
  // 0.799.
  EXPECT_NEAR(estimate.low, 148, 2);
  EXPECT_NEAR(estimate.high, 240, 2);
}

TEST(EloTest, GoesByPointsWhereAWinCanScoreSeveral) {
  proto::MatchTally tally = EmptyTally();
  tally.set_wins(100);
  tally.set_losses(100);
  tally.set_pairs(0, 50);
  tally.set_pairs(4, 50);
  tally.set_points_won(300);
  tally.set_points_lost(100);
  EXPECT_EQ(EstimateElo(tally).score, 0.75);
  EXPECT_NEAR(EstimateElo(tally).elo, 190.85, 0.01);
}

TEST(EloTest, IntervalsCoverTheTruth) {
  Random random(1);
  int covered = 0;
  for (int match = 0; match < 1000; ++match) {
    proto::MatchTally tally;
    for (int pair = 0; pair < 50; ++pair)
      AddTally(tally, SimulatedPair(80, random));
    const EloEstimate estimate = EstimateElo(tally);
    covered += estimate.low <= 80 && 80 <= estimate.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 950, 25);
}

TEST(SprtTest, KeepsItsErrorRates) {
  Random random(1);
  const Sprt sprt{0, 40};
  for (const auto& [elo, wrong] :
       {std::pair(0, Sprt::kHigh), std::pair(40, Sprt::kLow)}) {
    int errors = 0;
    for (int match = 0; match < 400; ++match) {
      proto::MatchTally tally;
      while (sprt.Decide(tally) == Sprt::kUndecided)
        AddTally(tally, SimulatedPair(elo, random));
      errors += sprt.Decide(tally) == wrong ? 1 : 0;
    }
    EXPECT_LE(errors, 30) << elo;
  }
}

TEST(OpeningsTest, DifferAndLeaveTheGameOpen) {
  Openings openings(Load("atomic"), {}, 1);
  std::set<std::string> fens;
  for (int i = 0; i < 40; ++i) fens.insert(openings.Next());
  EXPECT_EQ(fens.size(), 40);
  for (const std::string& fen : fens)
    EXPECT_FALSE(Play(Load("atomic"), fen).game().outcome().over());
}

MatchPlan PlanFor(PlayerFactory first, int games) {
  MatchPlan plan;
  plan.variant = Load("three-check");
  plan.players = {std::move(first), RandomPlayer()};
  plan.allowances[0].nodes = plan.allowances[1].nodes = 300;
  plan.games = games;
  plan.threads = 2;
  return plan;
}

TEST(MatchTest, PlaysEachOpeningFromBothSides) {
  int pairs = 0;
  const auto observe = [&](const std::vector<MatchGame>& games,
                           const proto::MatchTally&) {
    if (games.size() == 1) return true;
    ++pairs;
    EXPECT_EQ(games[0].play.start_fen(), games[1].play.start_fen());
    EXPECT_NE(games[0].white_player, games[1].white_player);
    return true;
  };
  const auto tally =
      PlayMatch(PlanFor(NetPlayer(nullptr, {}), 21), {}, observe).value();
  EXPECT_EQ(pairs, 10);
  EXPECT_EQ(GamesIn(tally), 21);
  EXPECT_GE(tally.wins(), 17);
}

TEST(EloTest, ErrorsAddInSquaresAlongAChainOfMatches) {
  google::protobuf::RepeatedPtrField<proto::KeptNet> nets;
  for (const int opponent : {0, 1, 2, 2}) {
    proto::KeptNet& net = *nets.Add();
    net.set_opponent(opponent);
    net.mutable_match()->set_wins(60);
    net.mutable_match()->set_losses(20);
    for (const int pairs : {0, 0, 20, 0, 20})
      net.mutable_match()->add_pairs(pairs);
  }
  const EloEstimate one = ChainedElo(nets, 2);
  const EloEstimate two = ChainedElo(nets, 4);
  EXPECT_NEAR(one.elo, 400 * std::log10(3), 0.1);
  EXPECT_NEAR(two.elo, 800 * std::log10(3), 0.1);
  EXPECT_NEAR(two.high - two.elo, std::sqrt(2) * (one.high - one.elo), 0.1);
}

// An engine that knows our variant as "3check", and does `on_go` when asked to
// move.
PlayerFactory ScriptedEngine(const std::string& on_go,
                             const std::string& variant = "3check") {
  const Path script = WriteScratchFile(
      "engine.sh", absl::StrCat(R"(while read -r command rest; do
    case $command in
      uci) echo "option name UCI_Variant type combo default chess var chess var )",
                                variant, R"("; echo uciok ;;
      isready) printf 'readyok\r\n' ;;
      go) )",
                                on_go, " ;;\nesac\ndone\n"));
  return UciPlayer("sh " + ShellWord(script.string()), Load("three-check"), {});
}

TEST(MatchTest, CrashesIllegalMovesAndSilenceAreForfeits) {
  for (const auto& [behaviour, reason] :
       {std::pair("exit 1", "has ended"),
        std::pair("echo bestmove a1a1", "not a legal move"),
        std::pair(":", "did not answer")}) {
    MatchPlan plan = PlanFor(ScriptedEngine(behaviour), 2);
    plan.allowances[0] = {{}, absl::Milliseconds(1), {}};
    const auto observe = [&](const std::vector<MatchGame>& games,
                             const proto::MatchTally&) {
      for (const MatchGame& game : games)
        EXPECT_THAT(game.forfeit, HasSubstr(reason));
      return true;
    };
    const proto::MatchTally tally = PlayMatch(plan, {}, observe).value();
    EXPECT_EQ(tally.forfeits(), 2);
    EXPECT_EQ(tally.losses(), 2);
  }
}

TEST(MatchTest, ANamedVariantOutlastsTheGreetingThatResetsIt) {
  const Path script = WriteScratchFile("forgetful.sh", R"(
while read -r command rest; do case $command in
  uci) move=a1a1; printf 'option name UCI_Variant type combo\nuciok\n' ;;
  setoption) [ "$rest" = "name UCI_Variant value mine" ] && move=e2e4 ;;
  isready) echo readyok ;;
  go) echo "bestmove $move" ;;
esac; done)");
  const std::unique_ptr<Player> player =
      UciPlayer("sh " + ShellWord(script.string()), Load("three-check"),
                {{"UCI_Variant", "mine"}})()
          .value();
  EXPECT_OK(player->Choose(Play(Load("three-check")), {1, {}, {}}).status());
}

TEST(MatchTest, AnOutsideEngineIsShownOneBoardOfBughouse) {
  const Path script = WriteScratchFile("board.sh", R"(
while read -r command rest; do case $command in
  uci) printf 'option name UCI_Variant type combo var bughouse\nuciok\n' ;;
  isready) echo readyok ;;
  position) seen=$rest ;;
  go) [ "$seen" = "fen k7/8/8/8/8/8/8/K7[N] w - - 0 1" ] && echo bestmove N@b6 ;;
esac; done)");
  const std::unique_ptr<Player> player =
      UciPlayer("sh " + ShellWord(script.string()), Load("w24"), {})().value();
  const Playthrough play =
      Play(Load("w24"),
           "k7/8/8/8/8/8/8/K7 b - - 0 1 | k7/8/8/8/8/8/8/K7[N] w - - 0 1");
  const absl::StatusOr<Action> move =
      player->Choose(play, {{}, absl::Milliseconds(1), {}});
  ASSERT_OK(move.status());
  EXPECT_EQ(*move, Action::Drop(move->piece(), 41).OnBoard(1));
}

TEST(MatchTest, AnOutsideEngineGetsAndGivesAMoveWithItsWall) {
  const Path script = WriteScratchFile("duck.sh", R"(
while read -r command rest; do case $command in
  uci) printf 'option name UCI_Variant type combo var duck\nuciok\n' ;;
  isready) echo readyok ;;
  position) seen=${rest#*moves } ;;
  go) [ "$seen" = e2e4,e4d5 ] && echo bestmove e7e5,e5a3 || exit ;;
esac; done)");
  const std::unique_ptr<Player> player =
      UciPlayer("sh " + ShellWord(script.string()), Load("duck"), {})().value();
  Playthrough play = Play(Load("duck"), "", "e4 wall:d5");
  for (int i = 0; i < 2; ++i)
    play.Apply(player->Choose(play, {1, {}, {}}).value());
  EXPECT_THAT(FenOf(play.game()),
              HasSubstr("pppp1ppp/8/4p3/4P3/*7/PPPP1PPP/RNBQKBNR w"));
}

TEST(MatchTest, OpeningsAndThePlyCapKeepTurnsWhole) {
  for (const auto& [name, actions] :
       {std::pair("duck", 4), {"marseillais", 2}}) {
    MatchPlan plan = PlanFor(NetPlayer(nullptr, {}), 6);
    plan.variant = Load(name);
    plan.max_plies = 2;
    const auto observe = [&](const std::vector<MatchGame>& games,
                             const proto::MatchTally&) {
      for (const MatchGame& game : games) {
        EXPECT_THAT(game.play.start_fen(), testing::Not(HasSubstr(":")));
        EXPECT_EQ(game.play.actions().size(), actions) << name;
      }
      return true;
    };
    EXPECT_EQ(PlayMatch(plan, {}, observe).value().capped(), 6);
  }
}

TEST(MatchTest, AMoveAndItsWallShareOneMovesTime) {
  const std::unique_ptr<Player> player = NetPlayer(nullptr, {})().value();
  const Allowance allowance{{}, absl::Milliseconds(400), {}};
  Playthrough play = Play(Load("duck"));
  const Stopwatch thinking;
  for (int i = 0; i < 2; ++i)
    play.Apply(player->Choose(play, allowance).value());
  EXPECT_EQ(play.game().side(), kBlack);
  EXPECT_LT(thinking.Elapsed(), absl::Milliseconds(750));
}

TEST(MatchTest, AWallIsKeptOnlyForTheMoveThatItWasChosenWith) {
  const std::unique_ptr<Player> player = NetPlayer(nullptr, {})().value();
  const Playthrough play = Play(Load("duck"));
  for (int i = 0; i < 2; ++i)
    EXPECT_TRUE(player->Choose(play, {50, {}, {}}).value().is_move());
}

TEST(MatchTest, AnEngineWithoutTheVariantIsAnError) {
  EXPECT_THAT(ErrorOf(PlayMatch(PlanFor(ScriptedEngine(":", "atomic"), 2), {},
                                nullptr)),
              HasSubstr("does not list three-check"));
}

}  // namespace
}  // namespace wildzero
