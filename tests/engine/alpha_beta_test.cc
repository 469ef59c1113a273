// Alpha-beta, against solved cases and a search of every line.
#include "engine/game/plain_state.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "engine/search/alpha_beta/tactics.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

proto::SearchConfig AlphaBeta(int threads = 1) {
  proto::SearchConfig config;
  config.set_algorithm(proto::SearchConfig::ALPHABETA);
  config.set_tree_megabytes(1);
  config.set_threads(threads);
  return config;
}

NetPtr TrainedNet() {
  static const NetPtr kNet =
      Net::Read("configs/nets/three-check.wznet").value();
  return kNet;
}

SearchReport Think(const Playthrough& play, int64_t depth) {
  return Thinker(NetPtr(), AlphaBeta()).Think(play, {.depth = depth});
}

bool WinsWithin(const Game& game, Color winner, int plies) {
  if (game.outcome().over()) return game.outcome().result == WinFor(winner);
  if (plies == 0) return false;
  const bool chooses = game.side() == winner;
  for (const Action move : game.Legal()) {
    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(move);
    if (WinsWithin(*next, winner, plies - 1) == chooses) return chooses;
  }
  return !chooses;
}

// In plies, for the side to move; 0 if there is none within `plies`.
int QuickestWin(const Game& game, int plies) {
  for (int tried = 1; tried <= plies; ++tried) {
    if (WinsWithin(game, game.side(), tried)) return tried;
  }
  return 0;
}

// A random game, without its last few plies.
Playthrough NearTheEnd(const VariantPtr& variant, size_t plies_left,
                       Random& random) {
  Playthrough whole = Play(variant);
  while (!whole.game().outcome().over() && whole.actions().size() < 400)
    whole.Apply(whole.game().RandomAction(random));
  Playthrough play = Play(variant);
  while (play.actions().size() + plies_left < whole.actions().size())
    play.Apply(whole.actions()[play.actions().size()]);
  return play;
}

class ShortestWinTest : public testing::TestWithParam<std::string> {};

TEST_P(ShortestWinTest, AgreesWithASearchOfEveryLine) {
  constexpr int kPlies = 3;
  Random random(1);
  Thinker thinker(NetPtr(), AlphaBeta());
  int wins = 0;
  for (int i = 0; i < 400 && wins < 6; ++i) {
    const Playthrough play = NearTheEnd(Load(GetParam()), 1 + i % 4, random);
    const Game& game = play.game();
    const int quickest = QuickestWin(game, kPlies);
    thinker.Forget();
    const SearchReport report =
        thinker.Think(play, {.depth = quickest > 0 ? 30 : 4});
    const int claimed = report.lines[0].plies_to_win;
    if (quickest == 0) {
      EXPECT_FALSE(claimed > 0 && claimed <= kPlies) << FenOf(game);
      continue;
    }
    ++wins;
    EXPECT_EQ(claimed, quickest) << FenOf(game);
    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(report.best());
    EXPECT_TRUE(WinsWithin(*next, game.side(), quickest - 1)) << FenOf(game);
  }
  EXPECT_EQ(wins, 6);
}

INSTANTIATE_TEST_SUITE_P(Variants, ShortestWinTest,
                         testing::Values("chess", "atomic", "three-check",
                                         "king-of-the-hill", "crazyhouse",
                                         "losers", "antichess", "racing-kings",
                                         "horde", "shatranj", "capablanca"),
                         TestName);

TEST(AlphaBetaTest, FindsAMateThatNeedsZugzwang) {
  const Playthrough play =
      Play(Load("chess"), "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
  const SearchReport report = Think(play, 30);
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "a1a6");
  EXPECT_EQ(report.lines[0].plies_to_win, 3);
  EXPECT_LT(report.depth, 30);
}

TEST(AlphaBetaTest, EscapesIntoAThirdRepetitionButNotASecond) {
  // Black wins by force, unless Ka1 repeats the position.
  constexpr std::string_view kFen = "7r/8/8/8/8/1k6/8/K7 b - - 0 1";
  constexpr std::string_view kCycle = "Rg8 Kb1 Rh8 Ka1 ";
  const auto plies_to_win = [&](const std::string& moves) {
    return Think(Play(Load("chess"), kFen, moves + "Rg8 Kb1 Rh8"), 12)
        .lines[0]
        .plies_to_win;
  };
  EXPECT_LT(plies_to_win(""), 0);
  EXPECT_EQ(plies_to_win(std::string(kCycle)), 0);
}

TEST(AlphaBetaTest, AMateOutranksTheFiftyMoveRuleOnlyIfItComesInTime) {
  const auto plies_to_win = [](int quiet_plies) {
    const std::string fen =
        absl::StrCat("7k/8/5K2/8/8/8/8/R7 w - - ", quiet_plies, " 80");
    return Think(Play(Load("chess"), fen), 20).lines[0].plies_to_win;
  };
  EXPECT_EQ(plies_to_win(97), 3);
  EXPECT_EQ(plies_to_win(98), 0);
}

TEST(AlphaBetaTest, ShowsDistinctLegalLinesOfTheMovesGiven) {
  const Playthrough play = Play(Load("three-check"), "", "e4 e6");
  const ActionList legal = play.game().Legal();
  const std::vector<Action> given(legal.begin(), legal.begin() + 5);
  for (const int nodes : {0, 300, 1000, 5000}) {
    for (const int threads : {1, 3}) {
      const SearchReport report =
          Thinker(TrainedNet(), AlphaBeta(threads))
              .Think(play, {.simulations = nodes, .moves = given, .lines = 9});
      std::vector<Action> firsts;
      for (const SearchReport::Line& line : report.lines) {
        firsts.push_back(line.actions[0]);
        const std::unique_ptr<Game> game = play.game().Clone();
        for (const Action move : line.actions) {
          ASSERT_TRUE(game->Legal().contains(move));
          game->Apply(move);
        }
      }
      EXPECT_THAT(firsts, testing::UnorderedElementsAreArray(given));
    }
  }
}

TEST(AlphaBetaTest, RepeatsItselfOnceItHasForgotten) {
  const Playthrough play = Play(Load("three-check"));
  Thinker thinker(TrainedNet(), AlphaBeta());
  const SearchReport first = thinker.Think(play, {.depth = 7});
  EXPECT_NE(thinker.Think(play, {.depth = 7}).simulations, first.simulations);
  thinker.Forget();
  const SearchReport again = thinker.Think(play, {.depth = 7});
  EXPECT_EQ(again.simulations, first.simulations);
  EXPECT_EQ(again.lines[0].actions, first.lines[0].actions);
}

// Without a net, only the size of the armies can tell the sides apart.
TEST(AlphaBetaTest, FavoursTheLargerArmyWherePiecesAreTempi) {
  const auto value = [](const char* variant, std::string_view side) {
    const std::string fen =
        absl::StrCat("7k/7p/8/8/8/8/PPPP4/K7 ", side, " - - 0 1");
    return Think(Play(Load(variant), fen), 1).lines[0].value_for_chooser;
  };
  EXPECT_GT(value("antichess", "w"), 0);
  EXPECT_LT(value("antichess", "b"), 0);
  EXPECT_EQ(value("losers", "w"), 0);
}

TEST(AlphaBetaTest, HurriesALoneMoveOnlyIfThatSavesTime) {
  // Kb1 is the only move, and Rh1 mates.
  const Playthrough play = Play(Load("chess"), "7r/8/8/8/8/1k6/8/K7 w - - 0 1");
  ASSERT_EQ(play.game().Legal().size(), 1);
  const auto think = [&](const SearchLimits& limits) {
    return Thinker(NetPtr(), AlphaBeta()).Think(play, limits);
  };
  EXPECT_EQ(think({.time = absl::Hours(1)}).lines[0].plies_to_win, -2);
  SearchLimits on_a_clock;
  on_a_clock.UseClock(absl::Hours(1), absl::ZeroDuration(), 0);
  EXPECT_EQ(think(on_a_clock).depth, 1);
}

// Only MCTS has a line for every move.
TEST(ThinkerTest, CountsNodesWithMctsAndLeavesItWhatAlphaBetaCannotPlay) {
  const Playthrough play = Play(Load("three-check"));
  EXPECT_EQ(
      Thinker(TrainedNet(), {}).Think(play, {.simulations = 50}).lines.size(),
      20);
  EXPECT_EQ(Thinker(TrainedNet(), {}).Think(play, {.depth = 2}).lines.size(),
            1);
  EXPECT_EQ(Think(Play(Load("progressive")), 2).lines.size(), 1);
  EXPECT_EQ(Think(Play(Load("bughouse")), 2).lines.size(), 20);
}

TEST(TacticsTest, ItTriesANullMoveOnlyWhereATempoIsWorthHaving) {
  for (const char* name : {"chess", "atomic", "crazyhouse", "racing-kings"})
    EXPECT_TRUE(NullMoveIsSound(Load(name)->rules())) << name;
  for (const char* name : {"losers", "antichess", "suicide"})
    EXPECT_FALSE(NullMoveIsSound(Load(name)->rules())) << name;
}

TEST(TacticsTest, PiecesAreTempiOnlyWhereAllMustBeGivenAway) {
  for (const char* name : {"antichess", "giveaway", "suicide"})
    EXPECT_TRUE(PiecesAreTempi(Load(name)->rules())) << name;
  for (const char* name : {"chess", "losers", "horde"})
    EXPECT_FALSE(PiecesAreTempi(Load(name)->rules())) << name;
}

TEST(CandidateTest, EachTakenIsTheEarliestOfTheHighestLeft) {
  Random random(1);
  std::vector<Candidate> candidates;
  for (uint32_t i = 0; i < 300; ++i) {
    const float order = static_cast<float>(absl::Uniform(random, -40, 40)) / 8;
    candidates.push_back({Action(i), 0, order});
  }
  candidates[7].order = kInfinity;
  for (ptrdiff_t i = 0; i < std::ssize(candidates); ++i) {
    const Candidate expected = *std::ranges::max_element(
        candidates.begin() + i, candidates.end(), {}, &Candidate::order);
    EXPECT_EQ(TakeNext(candidates, i).move.bits(), expected.move.bits());
  }
}

TEST(StaticExchangeTest, TakesItsValuesFromTheNet) {
  const VariantPtr variant = Load("three-check");
  const StaticExchange<Bits64> exchange(*variant,
                                        *TrainedNet()->NewEvaluator());
  const auto loses = [&](std::string_view fen, std::string_view text) {
    const Playthrough play = Play(variant, fen);
    const auto& position =
        std::get<const PlainState<Bits64>*>(play.game().state())->position();
    const Action move = ParseChoice(play.game(), text).value();
    return exchange.Loses(position, move, exchange.Gain(position, move));
  };
  EXPECT_TRUE(loses("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - - 0 1", "Qxd5"));
  EXPECT_FALSE(loses("4k3/8/8/3p4/8/8/3Q4/4K3 w - - 0 1", "Qxd5"));
  EXPECT_FALSE(loses("4k3/8/2p5/3q4/4P3/8/8/4K3 w - - 0 1", "exd5"));
  // The second rook backs the first through it.
  EXPECT_FALSE(loses("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5"));
  EXPECT_TRUE(loses("3rk3/8/8/3p4/8/8/3R4/4K3 w - - 0 1", "Rxd5"));
}

TEST(TranspositionTableTest, CountsAWinFromWhereverItIsFoundAgain) {
  TranspositionTable table(1);
  Random random(1);
  const uint64_t key = random();
  table.Store(key, 4, {Action(7), kWin - 9, -120, 5, TableEntry::kLowerBound});
  const TableEntry found = table.Find(key, 2);
  EXPECT_EQ(found.move, Action(7));
  EXPECT_EQ(PliesToWin(found.score), 7);
  EXPECT_EQ(found.raw_eval, -120);
  EXPECT_EQ(found.depth, 5);
  EXPECT_EQ(table.Find(key ^ uint64_t{1} << 40, 2).bound, TableEntry::kNoBound);
}

TEST(ClockTest, NoMoveTakesWhatIsNotThere) {
  Random random(1);
  for (int i = 0; i < 1000; ++i) {
    const absl::Duration left =
        absl::Milliseconds(RandomIndex(random, 5000) - 50);
    SearchLimits limits;
    limits.UseClock(left, absl::Milliseconds(RandomIndex(random, 3000)),
                    RandomIndex(random, 40));
    EXPECT_GE(limits.usual_time, absl::ZeroDuration());
    EXPECT_LE(limits.usual_time, limits.time);
    EXPECT_LE(limits.time, std::max(left * 0.9, absl::ZeroDuration()));
  }
}

}  // namespace
}  // namespace wildzero
