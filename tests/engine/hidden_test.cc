// Kriegspiel, the ring of invisibility, and what search may know in fog.
#include <algorithm>
#include <cmath>
#include <tuple>

#include "engine/game/hidden/belief.h"
#include "engine/game/hidden/belief_tracker.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/magic/magic_moves.h"
#include "engine/nn/net.h"
#include "engine/nn/sparse/float_weights.h"
#include "engine/notation/announcement.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "engine/search/mcts/draw_guards.h"
#include "engine/search/mcts/simulator.h"
#include "tests/support/delirious.h"

namespace wildzero {
namespace {

using testing::Contains;
using testing::Not;

std::string Heard(std::string_view fen, std::string_view moves) {
  return AnnouncementOf(Play(Load("w16"), fen, moves).game());
}

std::vector<std::string> Tries(const Game& game) {
  std::vector<std::string> texts;
  for (const Action tried : game.Choices())
    texts.push_back(CoordinateText(game, tried));
  return texts;
}

TEST(UmpireTest, CallsCapturesAndPawnTries) {
  EXPECT_EQ(Heard("", "e4"), "");
  EXPECT_EQ(Heard("", "e4 d5"), "1 pawn try");
  EXPECT_EQ(Heard("", "e4 d5 exd5"), "pawn captured on d5");
  EXPECT_EQ(Heard("", "e4 Nf6 Nc3 Nxe4 Nxe4"), "piece captured on e4");
  EXPECT_EQ(Heard("", "e4 a6 e5 d5 exd6"), "pawn captured on d5; 2 pawn tries");
  // A capturing promotion counts once, and a pinned pawn not at all.
  EXPECT_EQ(Heard("r1n4k/1P6/8/8/8/8/8/6K1 w", ""), "2 pawn tries");
  EXPECT_EQ(Heard("4r2k/8/8/8/8/3n4/4P3/4K3 w", ""), "check by a knight");
}

TEST(UmpireTest, CallsEachCheckAsSeenFromTheKing) {
  EXPECT_EQ(Heard("4k3/8/8/8/8/8/8/R5K1 w", "Ra8"), "check on the rank");
  EXPECT_EQ(Heard("4k3/8/8/8/8/8/8/R5K1 w", "Re1"), "check on the file");
  EXPECT_EQ(Heard("4k3/7p/8/8/8/8/4B3/6K1 w", "Bb5"),
            "check on the long diagonal");
  EXPECT_EQ(Heard("4k3/p7/8/8/8/8/4B3/6K1 w", "Bh5"),
            "check on the short diagonal");
  EXPECT_EQ(Heard("4k3/8/8/8/4N3/8/8/4R1K1 w", "Nf6"),
            "check on the file; check by a knight");
}

TEST(UmpireTest, RefusesTriesWithoutEndingTheTurn) {
  Playthrough play = Play(Load("w16"), "", "e4 e5");
  EXPECT_THAT(Tries(play.game()),
              testing::AllOf(Contains("e4e5"), Not(Contains("e4d5"))));
  EXPECT_THAT(ErrorOf(PlayText(play, "e4e5")), HasSubstr("not a legal move"));
  EXPECT_THAT(ErrorOf(PlayText(play, "try:d2d4")), HasSubstr("is legal"));
  ASSERT_OK(PlayText(play, "try:e4e5"));
  EXPECT_EQ(play.game().mover(), kWhite);
  EXPECT_THAT(Tries(play.game()), Not(Contains("e4e5")));
  EXPECT_THAT(FenOf(play.game()), testing::EndsWith(" tried:e4e5"));
  EXPECT_EQ(FenOf(*play.game().ViewOf(kBlack)),
            "rnbqkbnr/pppp1ppp/8/4p3/8/8/8/8 w kq - 0 2");
}

TEST(UmpireTest, TheTrueGameIsChess) {
  EXPECT_EQ(Play(Load("w16")).game().Perft(4), 197281);
}

// All that a search with a random net reports.
auto Searched(const Playthrough& play, uint64_t seed) {
  Random random(1);
  FloatWeights weights =
      FloatWeights::Initial(FeaturesOf(*play.variant()), kWidthStep, random);
  for (std::vector<float>* state :
       {&weights.inputs, &weights.policy, &weights.move_features}) {
    for (float& weight : *state)
      weight += static_cast<float>(random() % 200) / 2000 - 0.05F;
  }
  Thinker thinker(Net::Parse(WriteNet(*play.variant(),
                                      EncoderOf(*play.variant()), weights, 0),
                             play.variant())
                      .value()
                      ->NewEvaluator(),
                  {});
  thinker.Forget(seed);
  std::vector<std::tuple<uint32_t, uint32_t, float, float>> lines;
  for (const SearchReport::Line& line :
       thinker.Think(play, {.simulations = 300}).lines) {
    lines.emplace_back(line.actions[0].bits(), line.visits,
                       line.value_for_chooser, line.prior);
  }
  return lines;
}

TEST(NoLeakTest, KriegspielGamesThatSoundAlikeAreSearchedAlike) {
  const auto first = Searched(Play(Load("w16"), "", "e4 a6 Nf3 a5 d3 Ra6"), 7);
  EXPECT_EQ(
      first,
      Searched(Play(Load("w16"), "", "e4 e5 Nf3 try:e5e4 Ke7 d3 Qe8"), 7));
  EXPECT_NE(first, Searched(Play(Load("w16"), "", "e4 a6 Nf3 a5 d3 Ra6"), 8));
  EXPECT_NE(first, Searched(Play(Load("w16"), "", "e4 a6 Nf3 a5 d3 f5"), 7));
}

TEST(NoLeakTest, KriegspielPositionsThatLookAlikeAreSearchedAlike) {
  EXPECT_EQ(
      Searched(Play(Load("w16"), "r3k3/7p/8/8/8/8/8/1R2K3 w q - 9 40"), 1),
      Searched(Play(Load("w16"), "8/8/8/5k2/p7/8/7n/1R2K3 w - - 0 40"), 1));
}

TEST(NoLeakTest, GamesThatLookAlikeThroughFogAreSearchedAlike) {
  const auto after = [](std::string_view moves) {
    return Searched(Play(Load("fog"), "", moves), 7);
  };
  const auto first = after("d3 a6 Nc3 b6 a3 c6");
  EXPECT_EQ(first, after("d3 Nf6 Nc3 Rg8 a3 e6"));
  // The bishop sees g5.
  EXPECT_NE(first, after("d3 a6 Nc3 b6 a3 g5"));
}

TEST(NoLeakTest, PositionsThatLookAlikeThroughFogAreSearchedAlike) {
  const auto from = [](std::string_view fen) {
    return Searched(Play(Load("fog"), fen), 1);
  };
  EXPECT_EQ(from("r3k3/7p/8/8/8/1n6/8/1R2K3 w q - 9 40"),
            from("8/8/8/5k2/p7/1n6/7r/1R2K3 w - - 0 40"));
  // With every piece in sight, the right to castle is still a secret.
  EXPECT_EQ(from("r3k3/8/8/8/8/8/8/R3Q2K w q - 0 40"),
            from("r3k3/8/8/8/8/8/8/R3Q2K w - - 70 40"));
}

TEST(NoLeakTest, ARingHidesWhereItsWearerWent) {
  const auto after = [](std::string_view square, std::string_view card) {
    return Searched(Play(Load("delirious"), "",
                         absl::StrCat("card:Kh gift:ring bearer:g1 card:2h g1",
                                      square, " ", card)),
                    3);
  };
  EXPECT_EQ(after("f3", "card:6h"), after("h3", "card:6h"));
  // So it does when the opponent picks its owner's move, and on the other
  // board.
  constexpr std::string_view kRound =
      "card:6h e5 card:6h d4 card:6h d5 card:6s";
  EXPECT_EQ(after("f3", kRound), after("h3", kRound));
  EXPECT_EQ(after("f3", "card:6h e5 card:6h"),
            after("h3", "card:6h e5 card:6h"));
  EXPECT_NE(Searched(Play(Load("delirious"), "", "card:2h g1f3 card:6h"), 3),
            Searched(Play(Load("delirious"), "", "card:2h g1h3 card:6h"), 3));
}

TEST(RingTest, AMoveThatItsWearerBlocksIsRefusedAndOneOntoItCaptures) {
  const Playthrough play = OnBoardA("7k/8/8/8/(n?)7/8/8/R6K w", "card:4h");
  const auto attempt = [&](std::string_view text) {
    return CoordinateText(play.game(), ParseChoice(play.game(), text).value());
  };
  EXPECT_THAT(Tries(play.game()), Contains("A:a1a6"));
  EXPECT_EQ(attempt("a1a6"), "A:try:a1a6");
  EXPECT_THAT(
      BoardFen(OnBoardA("7k/8/8/8/(n?)7/8/8/R6K w", "card:4h a1a4").game(), 1),
      HasSubstr("[(n?)]"));
  EXPECT_THAT(MovesAfter("7k/8/8/8/(n?)7/8/8/R6K b", "card:2s"),
              ElementsAre("pick:N?"));
}

TEST(BeliefTest, PutsAnEnemyWhereItHasJustCaptured) {
  const Playthrough play =
      Play(Load("w16"), "7k/8/8/8/3r4/8/8/3R2K1 w - - 0 40 taken:d4-piece");
  const auto tracker = BeliefTracker::Create(play.game(), kWhite, 200, 1);
  for (const GameState<Bits64>& world :
       std::get<0>(tracker->belief())->worlds()) {
    EXPECT_TRUE(Has(world.position().by_color[kBlack], 27));
  }
}

// It always expects the first of the tries that goes to one square.
class Predictable final : public OpponentModel {
 public:
  explicit Predictable(Square target) : target_(target) {}
  void Predict(StateRef /*world*/, std::span<const Action> tries,
               float* chances) override {
    std::fill_n(chances, tries.size(), 0);
    chances[std::ranges::find(tries, target_, &Action::to) - tries.begin()] = 1;
  }

 private:
  const Square target_;
};

TEST(BeliefTest, FollowsItsModelOfTheOpponentButNotBlindly) {
  constexpr Square kE4 = 28;
  Predictable opponent(kE4);
  const Playthrough play = Play(Load("w16"), "", "a3");
  const auto tracker =
      BeliefTracker::Create(play.start(), kBlack, 1000, 1, &opponent);
  tracker->Apply(play.actions()[0]);
  const auto worlds = std::get<0>(tracker->belief())->worlds();
  ASSERT_EQ(worlds.size(), 500);
  const auto with_e4 = std::ranges::count_if(worlds, [](const auto& world) {
    return Has(world.position().occupied(), kE4);
  });
  // Four in five by the model, and a twentieth of the rest.
  EXPECT_NEAR(with_e4, 405, 30);
}

TEST(BeliefTest, WorldsKeepTheirPastAndSoSeeARepetitionComing) {
  // The kings only step sideways, so White's is back in half of the worlds.
  const VariantPtr variant = ParseVariant(R"(parent: "kriegspiel"
                      start { fen: "k7/8/3K4/8/8/8/8/8 w - - 0 1" }
                      pieces { name: "king" moves: "sW" }
                      draw { repetitions: 2 })",
                                          "v")
                                 .value();
  const Playthrough play = Play(variant, "", "Ke6 Kb8 Kd6");
  const auto tracker = BeliefTracker::Create(play.start(), kBlack, 1000, 1);
  for (const Action action : play.actions()) tracker->Apply(action);
  int repeating = 0;
  for (GameState<Bits64> world : std::get<0>(tracker->belief())->worlds()) {
    world.Apply(ParseAction(play.game(), "Ka8").value());
    repeating += world.outcome().ending == Ending::kRepetition ? 1 : 0;
  }
  EXPECT_NEAR(repeating, 250, 50);
}

Bits64 KingSquares(const Game& game) {
  return std::get<const GameState<Bits64>*>(game.state())
      ->umpire.memories[kWhite]
      .king_squares;
}

TEST(LoneKingTest, ItsSquaresFollowFromCallsAndRefusals) {
  const auto squares = [](std::string_view moves) {
    return KingSquares(
        Play(Load("w16"), "8/8/8/8/8/k7/7R/K7 w - - 0 1", moves).game());
  };
  constexpr Bits64 kA3B3 = Bits64{3} << 16;
  EXPECT_EQ(squares("try:a1a2"), kA3B3);
  // From a3 or b3 it must leave the rook's rank, for a4, b4, c4 or c2.
  EXPECT_EQ(squares("try:a1a2 Rh3 Kb4"), Bits64{7} << 24 | 1 << 10);
}

// The lone king's move: a capture, or else most often toward the centre.
Action Flee(const Game& game, Random& random) {
  const Geometry& board = game.rules().board;
  std::pair<double, Action> best = {-100, Action::Pass()};
  for (const Action move : game.Legal()) {
    if (move.captures()) return move;
    const double from_centre = std::hypot(board.FileOf(move.to()) - 3.5,
                                          board.RankOf(move.to()) - 3.5);
    best =
        std::max(best, {absl::Uniform(random, 0.0, 1.0) - from_centre, move});
  }
  return best.second;
}

// Of 20 games, each under the fifty-move rule.
int MatesOfFleeingKing(std::string_view fen, int depth) {
  int mates = 0;
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Playthrough play = Play(Load("w16"), fen);
    const Game& game = play.game();
    KingHunt hunt;
    while (!game.outcome().over()) {
      EXPECT_EQ(KingHunt::Suits(game), game.side() == kWhite);
      play.Apply(game.side() == kWhite
                     ? game.Attempt(hunt.Think(game, {.depth = depth}).best())
                     : Flee(game, random));
      EXPECT_NE(KingSquares(game) & game.Snapshot(0).Find(kBlack, kAllKinds),
                0);
    }
    mates += game.outcome().ending == Ending::kCheckmate ? 1 : 0;
  }
  return mates;
}

TEST(LoneKingTest, KingAndRookMateItNineTimesInTen) {
  for (const int depth : {2, 4}) {
    EXPECT_GE(MatesOfFleeingKing("8/8/8/4k3/8/8/8/R3K3 w - - 0 1", depth), 18);
    EXPECT_GE(MatesOfFleeingKing("4k3/1R6/K7/8/8/8/8/8 w - - 0 1", depth), 18);
  }
}

TEST(LoneKingTest, KingAndQueenMateItNineTimesInTen) {
  EXPECT_GE(MatesOfFleeingKing("8/8/8/4k3/8/8/8/3QK3 w - - 0 1", 3), 18);
}

TEST(NoLeakTest, ALoneKingIsHuntedAlikeWhereverItIs) {
  const auto move = [](std::string_view fen) {
    const SearchReport report =
        KingHunt().Think(Play(Load("w16"), fen).game(), {.depth = 3});
    return std::pair(report.best(), report.lines[0].value_for_chooser);
  };
  EXPECT_EQ(move("8/8/8/4k3/8/8/8/R3K3 w - - 0 9"),
            move("7k/8/8/8/8/8/8/R3K3 w - - 0 9"));
}

TEST(InfoSetSearchTest, APlayerWhoIsAheadDoesNotRepeatItselfAThirdTime) {
  const NetPtr net = Net::Read("configs/nets/kriegspiel.wznet").value();
  const Playthrough play =
      Play(Load("w16"), "4k3/7p/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 30",
           "Nf3 Kd8 Ng1 Kc8 Nf3 Kb8 Ng1 Ka8");
  const std::vector moves = {ParseAction(play.game(), "Nf3").value(),
                             ParseAction(play.game(), "f3").value()};
  EXPECT_EQ(
      Thinker(net, {}).Think(play, {.simulations = 300, .moves = moves}).best(),
      moves[1]);
}

// Whether a try stays ahead of the king's step to b2, when both have this
// value.
bool StaysFirst(std::string_view fen, std::string_view move, float value) {
  const Playthrough play = Play(Load("w16"), fen);
  const Action first = ParseAction(play.game(), move).value().AsTry();
  const Action second = ParseAction(play.game(), "Kb2").value().AsTry();
  std::vector<SearchReport::Line> lines = {
      {.actions = {first}, .value_for_chooser = value, .visits = 2},
      {.actions = {second}, .value_for_chooser = value, .visits = 1}};
  ShunDraws(play, lines);
  return lines[0].actions[0] == first;
}

TEST(InfoSetSearchTest, APlayerWhoIsAheadDoesNotRiskAStalemate) {
  constexpr std::string_view kCorner = "7k/8/p7/P7/8/8/8/K5Q1 w - - 0 40";
  EXPECT_FALSE(StaysFirst(kCorner, "Qg6", 0.8F));
  EXPECT_TRUE(StaysFirst(kCorner, "Qg5", 0.8F));
  EXPECT_TRUE(StaysFirst(kCorner, "Qg6", -0.1F));
  // The king's own pawn fills its last free square.
  EXPECT_FALSE(StaysFirst("8/8/7p/7P/7K/8/8/k4q2 b - - 0 40", "Qg2", 0.8F));
  // The enemy has other pieces to move.
  EXPECT_TRUE(StaysFirst("2bn3k/8/p7/P7/8/8/8/K5Q1 w - - 0 40", "Qg6", 0.8F));
}

TEST(NoLeakTest, AStalemateIsShunnedAlikeWhereverTheKingIs) {
  EXPECT_FALSE(StaysFirst("2k5/8/p7/P7/8/8/8/K5Q1 w - - 0 40", "Qg6", 0.8F));
}

// The value for the mover of one simulation of `move`, where an ambush is as
// likely as not and the net has no opinion.
float ValueUnderAmbush(std::string_view moves, std::string_view move) {
  const Playthrough play = Play(Load("w16"), "", moves);
  const Color mover = play.game().mover();
  const auto tracker = BeliefTracker::Create(play.start(), mover, 1, 1);
  for (const Action action : play.actions()) tracker->Apply(action);
  Tree tree(1);
  UntrainedEvaluator evaluator;
  const auto simulator =
      Simulator::Create(tracker->belief(), tree, evaluator, {}, 0.5F);
  simulator->PrepareRoot();
  Node& tried = *std::ranges::find(
      tree.Children(tree.root()),
      ParseAction(play.game(), move).value().AsTry(), &Node::action);
  simulator->Simulate(&tried);
  return tried.ValueTo(mover);
}

TEST(InfoSetSearchTest, FearsAMateByAPieceThatCouldBeAnywhere) {
  // Fool's mate, for either side.
  EXPECT_EQ(ValueUnderAmbush("f3 a6", "g4"), -0.5F);
  EXPECT_EQ(ValueUnderAmbush("a3 f6 b3", "g5"), -0.5F);
  EXPECT_EQ(ValueUnderAmbush("f3 a6", "g3"), 0);
  EXPECT_EQ(ValueUnderAmbush("g4 a6", "Nf3"), 0);
  // A knight on f3 smothers the king, once no pawn or knight can take it.
  EXPECT_EQ(ValueUnderAmbush("e3 a6 g3 b6", "Ne2"), -0.5F);
}

TEST(InfoSetSearchTest, MatesAKingWhoseSquareItHasWorkedOut) {
  const VariantPtr variant =
      ParseVariant(
          R"(parent: "kriegspiel" start { fen: "k7/8/1K6/8/8/8/8/7R w - - 0 1" })",
          "v")
          .value();
  const Playthrough play = Play(variant);
  EXPECT_EQ(CoordinateText(play.game(), Thinker(NewEvaluator(nullptr), {})
                                            .Think(play, {.simulations = 400})
                                            .best()),
            "h1h8");
}

template <typename Bits>
struct Tally {
  void Check(const Game& game, Color team, const BeliefTracker& tracker) {
    const GameState<Bits>& truth =
        *std::get<const GameState<Bits>*>(game.state());
    const auto held = std::get<const Belief<Bits>*>(tracker.belief())->worlds();
    ASSERT_FALSE(held.empty());
    for (const GameState<Bits>& world : held) {
      EXPECT_EQ(Visibility<Bits>::ViewKey(world, team),
                Visibility<Bits>::ViewKey(truth, team));
      const bool agrees = !truth.rules().hides_enemies ||
                          (Umpire<Bits>::CheckCalls(world.position()) ==
                               truth.umpire.calls.checks &&
                           Umpire<Bits>::PawnTries(world.position()) ==
                               truth.umpire.calls.pawn_tries);
      ++(agrees ? agreeing : doubtful);
    }
    const Bits king = truth.position().Royals(Other(team));
    EXPECT_TRUE(!truth.rules().hides_enemies ||
                (truth.umpire.memories[team].king_squares & king) == king);
  }

  int agreeing = 0;
  int doubtful = 0;
};

template <typename Bits>
Tally<Bits> FollowRandomGames(const std::string& name, int games) {
  Tally<Bits> tally;
  for (int seed = 0; seed < games && !testing::Test::HasFailure(); ++seed) {
    Random random(seed);
    Playthrough play = Play(Load(name));
    const auto team = static_cast<Color>(seed % 2);
    const auto tracker = BeliefTracker::Create(play.game(), team, 1, seed);
    while (!play.game().outcome().over() && play.plies() < 200 &&
           !testing::Test::HasFailure()) {
      SCOPED_TRACE(FenOf(play.game()));
      tally.Check(play.game(), team, *tracker);
      play.Apply(RandomTry(play.game(), random));
      tracker->Apply(play.actions().back());
    }
  }
  return tally;
}

TEST(BeliefTest, WorldsAgreeWithTheCallsThoughSamplesRunOut) {
  const Tally<Bits64> tally = FollowRandomGames<Bits64>("kriegspiel", 6);
  EXPECT_LT(tally.doubtful * 200, tally.agreeing);
}

TEST(BeliefTest, WorldsWithRingsLookLikeTheTruth) {
  EXPECT_GT(FollowRandomGames<Bits128>("tests/data/variants/rings.textproto", 6)
                .agreeing,
            1000);
}

}  // namespace
}  // namespace wildzero
