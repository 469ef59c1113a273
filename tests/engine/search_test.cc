// Search on small solved cases, with an evaluator that knows nothing.
#include <atomic>
#include <cstdlib>
#include <new>

#include "engine/nn/net.h"
#include "engine/notation/move_text.h"
#include "engine/player/skill.h"
#include "engine/player/thinker.h"
#include "engine/search/mcts/gumbel.h"
#include "engine/search/mcts/parallel_mcts.h"
#include "engine/search/series/series_search.h"
#include "tests/support/helpers.h"

namespace {
std::atomic<int64_t> allocations = 0;
}  // namespace

// The sanitizers bring an allocator of their own.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept {
  std::free(memory);
}
#endif

namespace wildzero {
namespace {

SearchReport Think(const Playthrough& play, int64_t simulations) {
  return Thinker(NewEvaluator(nullptr), {})
      .Think(play, {.simulations = simulations});
}

std::string Best(const Playthrough& play, int64_t simulations) {
  return CoordinateText(play.game(), Think(play, simulations).best());
}

TEST(SearchTest, ProvesAMateInTwoAndStops) {
  const Playthrough play =
      Play(Load("chess"), "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
  const SearchReport report = Think(play, 100000);
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "a1a6");
  EXPECT_EQ(report.lines[0].plies_to_win, 3);
  EXPECT_LT(report.simulations, 100000);
}

TEST(SearchTest, ProvesALoss) {
  EXPECT_EQ(Think(Play(Load("chess"), "7k/8/6K1/8/8/8/8/R7 b - - 0 1"), 1000)
                .lines[0]
                .plies_to_win,
            -2);
}

TEST(SearchTest, SeesAStalemateAsADraw) {
  const Playthrough play = Play(Load("chess"), "k7/P7/2K5/8/8/8/8/8 w - - 0 1");
  for (const SearchReport::Line& line : Think(play, 2000).lines) {
    if (CoordinateText(play.game(), line.actions[0]) != "c6b6") continue;
    EXPECT_EQ(line.actions.size(), 1);
    EXPECT_EQ(line.value_for_chooser, 0);
  }
}

TEST(SearchTest, FindsAMateInsideAProgressiveSeries) {
  const SearchReport report = Think(Play(Load("w1"), "", "e4 e5 Nc6"), 200000);
  EXPECT_EQ(report.lines[0].plies_to_win, 3);  // Bc4, Qh5 and Qxf7.
}

SearchReport ThinkBySeries(const Playthrough& play, int64_t nodes) {
  UntrainedEvaluator evaluator;
  return NewSeriesSearch(evaluator)->Think(play, {.simulations = nodes},
                                           nullptr);
}

TEST(SeriesSearchTest, FindsTheScholarsMateAndPlaysItOut) {
  Playthrough play = Play(Load("w1"), "", "e4 e5 Nc6");
  const SearchReport report = ThinkBySeries(play, 100000);
  ASSERT_EQ(report.lines[0].plies_to_win, 3);
  for (const Action move : report.lines[0].actions) play.Apply(move);
  EXPECT_EQ(play.game().outcome().result, Result::kWhiteWins);
}

TEST(SeriesSearchTest, EndsItsSeriesSoThatNoAnswerMates) {
  // White threatens to mate on the last rank, and Black has one move left.
  Playthrough play =
      Play(Load("w1"), "7k/p5pp/8/8/8/8/8/RK6 b - - 0 1 turn:2 left:1");
  play.Apply(ThinkBySeries(play, 20000).best());
  EXPECT_EQ(ThinkBySeries(play, 100000).lines[0].plies_to_win, 0);
  const Playthrough careless = Play(play.variant(), play.start_fen(), "a6");
  EXPECT_GT(ThinkBySeries(careless, 100000).lines[0].plies_to_win, 0);
}

TEST(PointsTest, SearchPrefersTheMateThatScoresMore) {
  // Ng5-f7 scores 2, and a dropped knight only 1.
  const VariantPtr variant =
      ParseVariant("parent: 'w24' teams { bonus_points: true }", "v").value();
  const Playthrough play = Play(
      variant, "6rk/6pp/8/6N1/8/8/8/K7[N] w - - 0 1 | k7/8/8/8/8/8/8/K7 w");
  const SearchReport report = Think(play, 5000);
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "A:g5f7");
  EXPECT_EQ(report.lines[0].value_for_chooser, 2.0F / 4);
}

TEST(SearchTest, ValuesADieRollAtItsExpectation) {
  // After a6, Rb8 mates, but needs a 4, a 6, or a roll of one of the three
  // kinds of piece that White lacks: five faces in six.
  const Playthrough play =
      Play(Load("dice"), "7k/p5pp/8/8/8/8/7P/1R2K3 b - - 0 1", "roll:1 a6");
  Tree tree(16);
  UntrainedEvaluator evaluator;
  const auto simulator = Simulator::Create(play.game(), tree, evaluator, {});
  simulator->PrepareRoot();
  for (int i = 0; i < 6000; ++i) simulator->Simulate(nullptr);
  EXPECT_FALSE(tree.root().proven());
  for (const Node& roll : tree.Children(tree.root())) {
    EXPECT_NEAR(roll.visits, 1000, 1);
    EXPECT_EQ(roll.proof,
              roll.action.to() == 0 ? Result::kOngoing : Result::kWhiteWins);
  }
  const float after_a_one =
      std::ranges::min(tree.Children(tree.root()), {}, &Node::value).value;
  EXPECT_NEAR(tree.root().value, (5 + after_a_one) / 6, 0.03);
}

TEST(SearchTest, TheOpponentPicksTheWorstMove) {
  // White's king can step onto the hill, or must be made to step elsewhere.
  const VariantPtr variant =
      ParseVariant(R"(parent: "king-of-the-hill" dice { worst_move: true })",
                   "v")
          .value();
  constexpr std::string_view kFen = "7k/8/8/8/8/2K5/8/8 w - - 0 1";
  EXPECT_EQ(Best(Play(variant, kFen, "roll:1"), 500), "c3d4");
  EXPECT_THAT(Best(Play(variant, kFen, "roll:1-worst"), 5000),
              testing::AnyOf("c3b2", "c3c2", "c3b3", "c3d2", "c3b4"));
}

TEST(SearchTest, ReusesItsTree) {
  Playthrough play = Play(Load("chess"));
  Thinker thinker(NewEvaluator(nullptr), {});
  const SearchReport first = thinker.Think(play, {.simulations = 4000});
  play.Apply(first.best());
  const SearchReport second = thinker.Think(play, {.simulations = 1});
  uint32_t visits = 0;
  for (const SearchReport::Line& line : second.lines) visits += line.visits;
  EXPECT_EQ(visits, first.lines[0].visits);
}

TEST(SearchTest, StaysWithinItsMemoryAndAllocatesNothing) {
  const Playthrough play = Play(Load("crazyhouse"));
  Tree tree(1);
  UntrainedEvaluator evaluator;
  const auto simulator = Simulator::Create(play.game(), tree, evaluator, {});
  simulator->PrepareRoot();
  const int64_t before = allocations;
  for (int i = 0; i < 20000; ++i) simulator->Simulate(nullptr);
  EXPECT_EQ(allocations, before);
  EXPECT_LE(tree.size(), tree.capacity());
  EXPECT_GT(tree.size(), tree.capacity() - 200);
  EXPECT_EQ(tree.root().visits, 20001);
}

TEST(GumbelTest, MovesThePolicyOntoAWin) {
  const Playthrough play = Play(Load("chess"), "7k/8/6K1/8/8/8/8/R7 w - - 0 1");
  const GumbelSettings settings{64, 32, 50, 0.5F, {}};
  UntrainedEvaluator evaluator;
  Random random(1);
  GumbelSearch search(play.game(), evaluator, settings);
  const Decision& result = search.Run(random);
  EXPECT_EQ(CoordinateText(play.game(), result.move), "a1a8");
  EXPECT_EQ(result.value_for_white, 1);
  EXPECT_GT(
      std::ranges::find(result.policy, result.move, &Decision::Target::move)
          ->probability,
      0.9);
}

proto::SearchConfig OnThreads(int threads, int megabytes = 64) {
  proto::SearchConfig config;
  config.set_threads(threads);
  config.set_tree_megabytes(megabytes);
  return config;
}

TEST(ParallelMctsTest, EachSimulationIsCountedOnce) {
  for (const auto& [name, moves] : {std::pair("crazyhouse", "e4"),
                                    {"dice", "roll:2"},
                                    {"wildebeest", ""}}) {
    for (const int megabytes : {1, 64}) {
      const SearchReport report =
          Thinker(NetPtr(), OnThreads(4, megabytes))
              .Think(Play(Load(name), "", moves), {.simulations = 6000});
      int64_t visits = 0;
      for (const SearchReport::Line& line : report.lines) {
        visits += line.visits;
        EXPECT_LE(std::abs(line.value_for_chooser), 1);
      }
      EXPECT_EQ(report.simulations, 6000) << name;
      EXPECT_EQ(visits, 6000) << name;
    }
  }
}

TEST(ParallelMctsTest, ProvesALadderMate) {
  const Playthrough play =
      Play(Load("chess"), "8/7k/8/8/8/8/R7/1R2K3 w - - 0 1", "Ra6 Kg7");
  const SearchReport report =
      Thinker(NetPtr(), OnThreads(3)).Think(play, {.simulations = 2000000});
  EXPECT_GT(report.lines[0].plies_to_win, 0);
  EXPECT_GT(report.simulations, ParallelMcts::kSharedVisits);
  EXPECT_LT(report.simulations, 2000000);
}

TEST(SkillTest, LowLevelsVaryAndHighOnesDoNot) {
  SearchReport report;
  report.lines = {{.actions = {}, .visits = 30},
                  {.actions = {}, .visits = 10},
                  {.actions = {}, .plies_to_win = -2, .visits = 10}};
  Random random(1);
  std::array<int, 3> picks{};
  for (int i = 0; i < 2000; ++i) {
    ++picks[&Skill{0}.Pick(report, random) - report.lines.data()];
    EXPECT_EQ(&Skill{16}.Pick(report, random), report.lines.data());
  }
  EXPECT_NEAR(picks[1], 500, 80);
  EXPECT_EQ(picks[2], 0);
  EXPECT_EQ(Skill{8}.Cap({}).simulations, 63);
  EXPECT_EQ(Skill().Cap({.simulations = 1000000}).simulations, 1000000);
}

}  // namespace
}  // namespace wildzero
