// Fog of war.
#include "engine/game/hidden/fog.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_join.h"
#include "engine/game/hidden/belief.h"
#include "engine/game/hidden/belief_tracker.h"
#include "engine/game/hidden/visibility.h"
#include "engine/notation/announcement.h"
#include "engine/notation/move_entry.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "tests/support/helpers.h"
#include "tests/support/reference_moves.h"

namespace wildzero {
namespace {

using testing::Contains;

VariantPtr FogWith(std::string_view rules) {
  return ParseVariant(absl::StrCat("parent: \"fog-of-war\"\n", rules), "v")
      .value();
}

SquareSet Seen(const Game& game, Color team) {
  return game.rules().board.All() & ~FogOver(game, team) &
         ~game.Snapshot(0).walls;
}

std::string SeenText(const Game& game, Color team) {
  std::vector<std::string> names;
  for (const Square square : Each(Seen(game, team)))
    names.push_back(game.rules().board.Name(square));
  return absl::StrJoin(names, " ");
}

std::string WhiteSees(std::string_view fen, std::string_view moves = "") {
  return SeenText(Play(Load("fog"), fen, moves).game(), kWhite);
}

TEST(SightTest, APawnSeesWhereItCanGoAndNoFurther) {
  EXPECT_EQ(WhiteSees("7k/8/8/8/8/8/4P3/K7 w"), "a1 b1 a2 b2 e2 e3 e4");
  EXPECT_EQ(WhiteSees("7k/8/8/8/4n3/8/4P3/K7 w"), "a1 b1 a2 b2 e2 e3");
  EXPECT_EQ(WhiteSees("7k/8/8/8/8/3nn3/4P3/K7 w"), "a1 b1 a2 b2 e2 d3");
}

TEST(SightTest, ARiderSeesTheFirstPieceInItsWay) {
  EXPECT_EQ(WhiteSees("7k/8/8/r7/p7/8/8/RK6 b"), "a1 b1 c1 a2 b2 c2 a3 a4");
}

TEST(SightTest, APawnThatCanBeTakenEnPassantIsSeenForThatTurn) {
  constexpr std::string_view kFen = "7k/3p4/8/4P3/8/8/8/K7 b";
  EXPECT_EQ(WhiteSees(kFen, "d5"), "a1 b1 a2 b2 d5 e5 d6 e6");
  EXPECT_EQ(WhiteSees(kFen, "d5 Kb1 Kg8"), "a1 b1 c1 a2 b2 c2 e5 e6");
}

TEST(FogTest, ThereIsNoCheckAndCapturingTheKingWins) {
  const Playthrough play = Play(Load("fog"), "", "e4 f5 Qh5 a6 Qxe8");
  EXPECT_EQ(play.game().outcome().result, Result::kWhiteWins);
  EXPECT_EQ(play.game().outcome().ending, Ending::kKingLost);
  EXPECT_THAT(
      LegalMoves(Play(Load("fog"), "4rrrk/8/8/8/8/8/8/4K2R w K").game()),
      Contains("e1g1"));
  EXPECT_FALSE(
      Play(Load("fog"), "7k/8/8/8/8/8/8/K7 w").game().outcome().over());
}

TEST(FogTest, ThereIsNoUmpire) {
  Playthrough play = Play(Load("fog"), "", "e4 d5 exd5 e6");
  EXPECT_EQ(AnnouncementOf(play.game()), "");
  EXPECT_THAT(ErrorOf(PlayText(play, "try:a2b3")),
              HasSubstr("cannot be tried"));
  EXPECT_THAT(ErrorOf(Playthrough::From(
                  Load("fog"), "7k/8/8/8/8/8/8/K7 w - - 0 1 taken:d4-pawn")),
              HasSubstr("no place under fog"));
}

TEST(FogTest, AViewLacksTheEnemysRightsAndQuietMoves) {
  const Playthrough play =
      Play(Load("fog"), "r3k3/7p/8/8/8/8/8/R3K3 w Qq - 30 40");
  EXPECT_EQ(FenOf(*play.game().ViewOf(kWhite)),
            "r7/8/8/8/8/8/8/R3K3 w Q - 0 40");
}

TEST(FogTest, TheDuckGoesOnlyToASquareInSight) {
  const Playthrough play =
      Play(FogWith("walls { placement: DUCK }"), "7k/8/8/8/8/8/8/1K6 w", "Ka1");
  EXPECT_THAT(LegalMoves(play.game()),
              ElementsAre("wall:a2", "wall:b1", "wall:b2"));
}

TEST(FogTest, RefusesRulesThatWouldGiveSecretsAway) {
  for (const auto& [rules, reason] :
       std::vector<std::pair<std::string, std::string>>{
           {"check { enabled: true }", "check cannot be seen"},
           {"hidden { enemy_pieces: true }", "either fog or an umpire"},
           {"drops { enabled: true }", "drops would show"},
           {"teams { enabled: true }", "one board only"},
           {"board { alice: true }", "alice"},
           {"captures { explode: true }", "rid of"},
           {"captures { flip: ADJACENT }", "rid of"},
           {"draw { counting { moves: 64 } }", "give away a promotion"},
           {"dice { worst_move: true }", "worst_move"},
           {R"(pieces { name: "rook" uncapturable: true })", "no rule for"}}) {
    EXPECT_THAT(ErrorOf(ParseVariant("parent: \"fog-of-war\"\n" + rules,
                                     "my.textproto")),
                HasSubstr(reason));
  }
}

const FogMemory<Bits64>& WhitesMemory(const Playthrough& play) {
  return std::get<const GameState<Bits64>*>(play.game().state())
      ->fog.memories[kWhite];
}

TEST(FogMemoryTest, CountsAPromotionOnceItComesToLight) {
  const auto left = [](std::string_view moves) {
    const Playthrough play =
        Play(Load("fog"), "7k/8/8/8/8/8/6pp/K7 b - - 0 9", moves);
    const auto& enemies = WhitesMemory(play).enemies;
    return std::pair<int, int>(enemies[0], enemies[4]);  // Pawns and queens.
  };
  EXPECT_EQ(left("g1=Q"), std::pair(2, 0));
  EXPECT_EQ(left("g1=Q Ka2 Qb1"), std::pair(1, 1));
  EXPECT_EQ(left("g1=Q Ka2 Qb1 Kxb1"), std::pair(1, 0));
}

TEST(FogMemoryTest, APieceThatAppearsHasLeftItsNearestTrace) {
  constexpr Bits64 kBlackAtStart = Bits64{0xffff} << 48;
  constexpr Bits64 kD5 = Bits64{1} << 35;
  constexpr Bits64 kD7 = Bits64{1} << 51;
  EXPECT_EQ(WhitesMemory(Play(Load("fog"), "", "e4 d6")).traces, kBlackAtStart);
  EXPECT_EQ(WhitesMemory(Play(Load("fog"), "", "e4 d5")).traces,
            kBlackAtStart ^ kD7 ^ kD5);
}

template <typename Check>
void ForEachWorld(const Playthrough& play, Color team, Check check) {
  const auto tracker = BeliefTracker::Create(play.start(), team, 200, 1);
  for (const Action action : play.actions()) tracker->Apply(action);
  for (const auto& world : std::get<0>(tracker->belief())->worlds())
    check(world.position());
}

TEST(FogBeliefTest, KnowsTheStartAndWhatFollowsFromWhatItSees) {
  // Only the pawn from e7 can block on e5 so soon.
  const Playthrough play = Play(Load("fog"), "", "e4 e5");
  ForEachWorld(play, kWhite, [&](const Position<Bits64>& world) {
    EXPECT_EQ(world.Key(), play.game().Key());
  });
}

TEST(FogBeliefTest, PutsAnEnemyWhereItHasJustCaptured) {
  constexpr Square kD4 = 27;
  ForEachWorld(Play(Load("fog"), "3r3k/8/8/8/3N4/8/8/K7 b - - 0 40", "Rxd4"),
               kWhite, [](const Position<Bits64>& world) {
                 EXPECT_TRUE(Has(world.by_color[kBlack], kD4));
               });
}

struct Mix {
  std::string name;
  std::string rules;
};

class FogMixTest : public testing::TestWithParam<Mix> {
 protected:
  // Calls `check` with each random game, before each of its actions.
  template <typename Check>
  void ForEachPosition(int games, Check check) const {
    constexpr size_t kLongestGame = 140;
    for (int seed = 0; seed < games && !HasFailure(); ++seed) {
      Random random(seed);
      Playthrough play = Play(variant_);
      while (!play.game().outcome().over() &&
             play.actions().size() < kLongestGame && !HasFailure()) {
        SCOPED_TRACE(FenOf(play.game()));
        check(play, static_cast<Color>(seed % 2));
        play.Apply(RandomTry(play.game(), random));
      }
    }
  }

  // Also with the worlds that one of the teams holds possible.
  template <typename Check>
  void ForEachWorld(int games, Check check) const {
    std::unique_ptr<BeliefTracker> tracker;
    ForEachPosition(games, [&](const Playthrough& play, Color team) {
      if (play.actions().empty()) {
        tracker = BeliefTracker::Create(play.start(), team, 1, 1);
      } else {
        tracker->Apply(play.actions().back());
      }
      std::visit(
          [&](const auto* belief) {
            for (const auto& world : belief->worlds())
              check(play.game(), team, *MakeGame(world));
          },
          tracker->belief());
    });
  }

  const VariantPtr variant_ = FogWith(GetParam().rules);
};

// By the rule's own words: where its pieces stand, and where their moves go.
std::set<Square> SlowSight(const Rules& rules, wildzero::Setup setup,
                           PassedOver passed, Color color) {
  if (setup.side != color) passed = {};
  setup.side = color;
  std::set<Square> seen;
  for (Square square = 0; square < rules.board.squares(); ++square) {
    const Piece& piece = setup.board[square];
    if (!piece.empty() && piece.color == color) seen.insert(square);
    // A hole blocks as a pawn of its own would that never moved.
    if (Has(setup.walls, square)) setup.board[square] = {0, color};
  }
  for (const Action move : ReferenceMoves(rules, setup, passed, true)) {
    if (Has(setup.walls, move.from())) continue;
    seen.insert(move.to());
    if (move.type() == Action::kEnPassant) seen.insert(passed.victim);
  }
  return seen;
}

class FogSightTest : public FogMixTest {};

TEST_P(FogSightTest, EqualsTheSlowOne) {
  const Rules& rules = variant_->rules();
  wildzero::Setup before;
  ForEachPosition(40, [&](const Playthrough& play, Color /*team*/) {
    const Game& game = play.game();
    const wildzero::Setup setup = game.Snapshot(0);
    const PassedOver passed =
        play.actions().empty()
            ? PassedOver()
            : ReferencePassedOver(rules, before, play.actions().back());
    for (const Color color : kColors) {
      const std::set<Square> seen = SlowSight(rules, setup, passed, color);
      const wildzero::Setup view = game.ViewOf(color)->Snapshot(0);
      const SquareSet fast = Seen(game, color);
      for (Square square = 0; square < rules.board.squares(); ++square) {
        ASSERT_EQ(Has(fast, square), seen.contains(square)) << square;
        ASSERT_TRUE(view.board[square] ==
                    (seen.contains(square) ? setup.board[square] : Piece()));
      }
    }
    before = setup;
  });
}

TEST_P(FogMixTest, TheChoicesAreTheLegalMoves) {
  ForEachPosition(6, [&](const Playthrough& play, Color /*team*/) {
    const Game& game = play.game();
    ActionList made = game.Choices();
    made.Transform([&](Action choice) { return game.Attempt(choice); });
    EXPECT_TRUE(std::ranges::equal(made, game.Legal()));
  });
}

// All that the net is given.
auto Encoded(const Game& game, const ActionList& choices) {
  Inputs inputs;
  std::vector<MoveFeatures> moves(choices.size());
  Encode(game, inputs, {choices.begin(), choices.size()}, moves.data());
  return std::pair(std::vector(inputs.used().begin(), inputs.used().end()),
                   moves);
}

// Worlds differ from the truth in all that is hidden, so this finds any leak.
TEST_P(FogMixTest, WorldsLookLikeTheTruthToThePlayerAndTheNet) {
  int worlds = 0;
  int wrong = 0;
  ForEachWorld(4, [&](const Game& truth, Color team, const Game& world) {
    ++worlds;
    wrong += world.Key() != truth.Key() ? 1 : 0;
    ASSERT_EQ(FenOf(*world.ViewOf(team)), FenOf(*truth.ViewOf(team)));
    if (truth.chooser() != team || truth.at_chance()) return;
    const ActionList choices = truth.Choices();
    ASSERT_TRUE(Encoded(world, choices) == Encoded(truth, choices));
  });
  EXPECT_GT(2 * wrong, worlds);
}

TEST_P(FogMixTest, WorldsGiveTheSameSightAndMovesThoughSamplesRunOut) {
  int worlds = 0;
  int doubtful = 0;
  ForEachWorld(4, [&](const Game& truth, Color team, const Game& world) {
    const Color enemy = Other(team);
    ASSERT_EQ(Count(world.Snapshot(0).Find(enemy, ~KindSet{0})),
              Count(truth.Snapshot(0).Find(enemy, ~KindSet{0})));
    const SquareSet sight = WithGameState(
        world, [&]<typename Bits>(const GameState<Bits>& state) -> SquareSet {
          return Fog<Bits>::Sight(state.position(), team);
        });
    const bool agrees = sight == Seen(truth, team) &&
                        (truth.chooser() != team ||
                         std::ranges::equal(world.Legal(), truth.Legal()));
    ++worlds;
    doubtful += agrees ? 0 : 1;
  });
  EXPECT_LT(doubtful * 200, worlds);
}

TEST_P(FogMixTest, SearchPlaysOnlyLegalMoves) {
  Thinker thinker(NewEvaluator(nullptr), {});
  ForEachPosition(2, [&](const Playthrough& play, Color /*team*/) {
    if (play.game().at_chance()) return;
    const SearchReport report = thinker.Think(play, {.simulations = 60});
    EXPECT_EQ(report.lines.size(), play.game().Legal().size());
    for (const SearchReport::Line& line : report.lines)
      EXPECT_FALSE(play.game().Attempt(line.actions[0]).refused());
  });
}

// The slow generator knows these, which have one plain move a turn.
const std::vector<Mix> kSightMixes = {
    {"Chess", ""},
    {"FarCastling",
     R"(start { fen: "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w HAha - 0 1" })"},
    {"LameAndHopping", R"(pieces { name: "knight" moves: "nN" }
                          pieces { name: "bishop" moves: "gQ" }
                          pieces { name: "rook" moves: "mRcpR" })"},
    {"WideCylinder", R"(board { files: 10 cylinder: true }
        castling { enabled: false }
        start { fen: "rnnbqkbnnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNNBQKBNNR w - - 0 1" })"},
    {"Holes", R"(board { holes: ["c4", "f5"] })"},
};
const std::vector<Mix> kTurnMixes = {
    {"Duck", "walls { placement: DUCK }"},
    {"Arrows", "walls { placement: ARROW }"},
    {"WallOrMove", "walls { placement: ANY_SQUARE instead_of_move: true }"},
    {"TwoMoves", "turns { moves: 2 }"},
    {"Passes", "turns { pass: ALWAYS }"},
    {"Progressive", "turns { progressive: true }"},
    {"Dice", R"(dice { faces { pieces: ["pawn"] } faces {} })"},
    {"Rifle", "captures { rifle: true }"},
    {"Lion", R"(pieces { name: "queen" moves: "KNADcaK" })"},
    {"Petrified", R"(pieces { name: "knight" turns_to_wall: true })"},
    {"MustCapture", "captures { compulsory: true }"},
    {"Hill", R"(win { king_reaches: ["d4", "e4", "d5", "e5"] })"},
};

std::string MixName(const testing::TestParamInfo<Mix>& info) {
  return info.param.name;
}

INSTANTIATE_TEST_SUITE_P(Pieces, FogSightTest, testing::ValuesIn(kSightMixes),
                         MixName);
INSTANTIATE_TEST_SUITE_P(Pieces, FogMixTest, testing::ValuesIn(kSightMixes),
                         MixName);
INSTANTIATE_TEST_SUITE_P(Turns, FogMixTest, testing::ValuesIn(kTurnMixes),
                         MixName);

}  // namespace
}  // namespace wildzero
