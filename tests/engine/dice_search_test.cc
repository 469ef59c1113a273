// MCTS with pooled rolls, held against plain expectimax on short games.
#include <algorithm>
#include <numeric>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/nn/net.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

SearchReport Think(const Playthrough& play, int64_t simulations,
                   int threads = 1) {
  proto::SearchConfig config;
  config.set_threads(threads);
  return Thinker(NetPtr(), config).Think(play, {.simulations = simulations});
}

std::unique_ptr<Game> After(const Game& game, Action action) {
  std::unique_ptr<Game> next = game.Clone();
  next->Apply(action);
  return next;
}

// Here a king brings only another card, and the rest repeat the lowest hearts
// and spades.
bool IsSpareCard(const Game& game, Action action) {
  return action.type() == Action::kCard &&
         (action.to() >= std::ssize(game.rules().dice) ||
          action.from() % 2 == 1);
}

// For White. The outcomes of a draw are equally likely.
float Expectimax(const Game& game) {
  if (const Outcome end = game.outcome(); end.over())
    return ValueFor(kWhite, end.result);
  std::vector<float> values;
  for (const Action action : game.Legal()) {
    if (!IsSpareCard(game, action))
      values.push_back(Expectimax(*After(game, action)));
  }
  if (game.at_chance()) {
    return std::reduce(values.begin(), values.end()) /
           static_cast<float>(values.size());
  }
  return game.chooser() == kWhite ? std::ranges::max(values)
                                  : std::ranges::min(values);
}

// Races to the hill that are drawn after three moves. A deck needs a gift, and
// a cylinder changes nothing there.
VariantPtr ShortRace(std::string_view dice) {
  const std::string_view gifts = absl::StrContains(dice, "deck")
                                     ? "gifts { weight: 1 effect: CYLINDER }"
                                     : "";
  return ParseVariant(
             absl::StrCat(
                 "parent: 'king-of-the-hill' draw { plies: 3 } dice { ", dice,
                 " } ", gifts),
             "race")
      .value();
}

// Returns the value of the game.
float ExpectAgreement(const Playthrough& play, int threads) {
  const float exact = Expectimax(play.game());
  const SearchReport report = Think(play, 20000, threads);
  EXPECT_NEAR(Expectimax(*After(play.game(), report.best())), exact, 1e-4);
  EXPECT_NEAR(report.lines[0].value_for_chooser, exact, 0.06);
  return exact;
}

TEST(DiceSearchTest, AgreesWithExpectimax) {
  constexpr std::string_view kKing = "faces { pieces: 'king' }";
  std::vector<std::string> dice = {
      "faces {} faces { pieces: 'pawn' } faces { pieces: 'queen' }",
      absl::StrCat(kKing, "faces { pieces: ['pawn', 'knight'] }"),
      absl::StrCat(kKing, kKing,
                   "faces { pieces: ['king', 'pawn'] } "
                   "faces { pieces: 'knight' }")};
  for (const std::string_view more :
       {" worst_move: true", " deck: true", " deck: true worst_move: true"})
    dice.push_back(absl::StrCat(dice[0], more));
  int chancy = 0;
  for (const std::string& faces : dice) {
    for (const std::string_view fen : {"7k/7p/8/8/8/8/1K5P/7N w - - 0 1",
                                       "n7/p7/5k2/8/8/8/1K5P/7N w - - 0 1",
                                       "k7/p7/8/8/8/7p/1K5P/8 w - - 0 1"}) {
      for (const int threads : {1, 3}) {
        SCOPED_TRACE(absl::StrCat(faces, " ", fen, " ", threads));
        Playthrough play = Play(ShortRace(faces), fen);
        play.Apply(play.game().Legal()[0]);
        const float value = ExpectAgreement(play, threads);
        if (value != 0 && std::abs(value) < 1) ++chancy;
      }
    }
  }
  EXPECT_GE(chancy, 20);
}

TEST(DiceSearchTest, ProvesAMateThatEveryRollAllows) {
  // Kc7, a roll, Ka7, a roll, and Ra1.
  const Playthrough play =
      Play(Load("dice"), "k7/8/2K5/8/8/8/8/1R6 w - - 0 1", "roll:6");
  const SearchReport report = Think(play, 100000);
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "c6c7");
  EXPECT_EQ(report.lines[0].plies_to_win, 5);
}

TEST(DiceSearchTest, ProvesNothingWhileOneRollSpoilsTheMate) {
  // The pawn will have to move on a one.
  const Playthrough play =
      Play(Load("dice"), "k7/8/2K5/8/8/8/7P/1R6 w - - 0 1", "roll:6");
  const SearchReport report = Think(play, 3000);
  EXPECT_EQ(report.lines[0].plies_to_win, 0);
  EXPECT_GT(report.lines[0].value_for_chooser, 0.75);
}

TEST(DiceSearchTest, SeesAMateThatIsJudgedOnlyAfterTheOtherBoardsTurn) {
  const Playthrough play =
      Play(Load("delirious-bughouse"),
           "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR[] b KQkq - 0 2 | "
           "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1",
           "card:6h");
  const SearchReport report = Think(play, 200);
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "A:d8h4");
  // A mate by a move is worth two points of four.
  EXPECT_NEAR(report.lines[0].value_for_chooser, 0.5, 0.11);
}

// Black is to move on board A, where g5 would allow Qh5 mate.
constexpr std::string_view kBeforeFoolsMate =
    "rnbqkbnr/ppppp1pp/5p2/8/3PP3/8/PPP2PPP/RNBQKBNR[] b KQkq - 0 2 | ";
constexpr std::string_view kStartOfBoard =
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1";

TEST(DiceSearchTest, SeesTheReplyThatComesAfterTheOtherBoardsTurn) {
  const Playthrough play =
      Play(Load("bughouse-worst-move"),
           absl::StrCat(kBeforeFoolsMate, kStartOfBoard), "roll:1-worst");
  for (const int threads : {1, 3}) {
    const SearchReport report = Think(play, 3000, threads);
    EXPECT_EQ(CoordinateText(play.game(), report.best()), "A:g7g5");
    // Two rolls of twelve allow that mate, which is worth two points of four.
    EXPECT_GT(report.lines[0].value_for_chooser, 0.06);
  }
}

TEST(DiceSearchTest, FollowsTheGameToTheOtherBoard) {
  Playthrough play =
      Play(Load("bughouse-worst-move"),
           absl::StrCat(kBeforeFoolsMate, kStartOfBoard), "roll:2");
  Thinker thinker(NetPtr(), {});
  play.Apply(thinker.Think(play, {.simulations = 200}).best());
  EXPECT_EQ(thinker.Think(play, {.simulations = 200}).best().board(), 1);
}

TEST(DiceSearchTest, GivesTheOtherBoardItsTurnIfAMateIsDueThere) {
  // Black's partner has been mated.
  const Playthrough play =
      Play(Load("bughouse-worst-move"),
           absl::StrCat(kBeforeFoolsMate,
                        "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR[] w "
                        "KQkq - 1 3"),
           "roll:1");
  // One point of four, since the position does not say how the check came.
  EXPECT_NEAR(Think(play, 3000).lines[0].value_for_chooser, -0.25, 0.02);
}

TEST(DiceSearchTest, ProvesNoMateThatTheOtherBoardMayForestall) {
  const VariantPtr variant =
      ParseVariant(
          "parent: 'bughouse-worst-move' teams { bonus_points: false } "
          "dice { worst_move: false }",
          "for-wins")
          .value();
  // Every roll lets Black mate on board A, by Kc2, Ka2 and Ra8. But before
  // that, its partner is mated on board B, by Kb1 and Rh1.
  const Playthrough play = Play(variant,
                                "1r6/8/8/8/8/2k5/8/K7[] b - - 0 1 | "
                                "7r/8/8/8/8/1k6/8/K7[] w - - 0 1",
                                "roll:6");
  const SearchReport report = Think(play, 100000);
  EXPECT_EQ(CoordinateText(play.game(), report.best()), "A:c3c2");
  EXPECT_EQ(report.lines[0].plies_to_win, 0);
}

class DiceVariantTest : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(All, DiceVariantTest,
                         testing::Values("dice", "worst-move",
                                         "delirious-bughouse"),
                         TestName);

TEST_P(DiceVariantTest, OffersTheChoicesOfTheTrueRoll) {
  const VariantPtr variant = Load(GetParam());
  Thinker thinker(NetPtr(), {});
  Random random(1);
  Playthrough play = Play(variant);
  while (play.actions().size() < 60 && !play.game().outcome().over()) {
    const Game& game = play.game();
    if (game.at_chance() && game.rules().deck) {
      play.Apply(game.RandomAction(random));
      continue;
    }
    // With so few, rolls are not pooled.
    const bool few = RandomIndex(random, 4) == 0;
    const SearchReport report =
        thinker.Think(play, {.simulations = few ? 200 : 1000});
    const ActionList choices = game.Choices();
    ASSERT_EQ(report.lines.size(), choices.size());
    for (const SearchReport::Line& line : report.lines)
      ASSERT_TRUE(choices.contains(line.actions[0]));
    play.Apply(game.at_chance() ? game.RandomAction(random)
                                : game.Attempt(report.best()));
  }
}

}  // namespace
}  // namespace wildzero
