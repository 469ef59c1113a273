// What holds for every variant file, on seeded random games.
#include <set>

#include "engine/game/start.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "tests/support/helpers.h"
#include "tests/support/reference_moves.h"

namespace wildzero {
namespace {

constexpr int kGames = 3;
constexpr size_t kLongestGame = 160;

std::vector<std::string> AllVariants() {
  const std::vector<Path> files =
      ListDirectory("tests/data/variants", ".textproto");
  std::vector<std::string> names(files.begin(), files.end());
  for (const proto::Variant& spec : ShippedVariants()) {
    if (!spec.start().fen().starts_with("8/8/8/8/8/8/8/8"))
      names.push_back(spec.name());
  }
  return names;
}

class VariantTest : public testing::TestWithParam<std::string> {
 protected:
  Playthrough RandomGame(uint64_t seed, size_t longest = kLongestGame) const {
    Random random(seed);
    Playthrough play = Play(variant_, DrawStart(*variant_, random));
    while (!play.game().outcome().over() && play.actions().size() < longest) {
      play.Apply(RandomAction(play.game(), random));
    }
    return play;
  }

  // Calls `check` with each position and the action that was played in it.
  template <typename Check>
  void ForEachPosition(Check check) const {
    for (int seed = 0; seed < kGames && !HasFailure(); ++seed) {
      const Playthrough play = RandomGame(seed);
      const std::unique_ptr<Game> game = play.start().Clone();
      for (size_t ply = 0; ply < play.actions().size() && !HasFailure();
           ++ply) {
        SCOPED_TRACE(game->Fen());
        check(*game, play.actions()[ply], ply);
        game->Apply(play.actions()[ply]);
      }
    }
  }

  const VariantPtr variant_ = Load(GetParam());
  const Rules& rules_ = variant_->rules();
};

// A roll leaves the moves of its pieces, or all moves if they have none.
void ApplyRoll(const Rules& rules, int face, std::vector<Action>& moves) {
  const auto barred = [&](Action move) {
    return !Has(rules.dice[face], move.piece());
  };
  if (!std::ranges::all_of(moves, barred)) std::erase_if(moves, barred);
}

TEST_P(VariantTest, FastGeneratorEqualsTheSlowOne) {
  PassedOver passed;
  int face = 0;
  ForEachPosition([&](const Game& game, Action played, size_t ply) {
    if (ply == 0) passed = {};
    if (game.at_chance()) {
      face = played.to();
      return;
    }
    const wildzero::Setup setup = game.Snapshot();
    std::vector<Action> expected = ReferenceMoves(rules_, setup, passed);
    if (!rules_.dice.empty()) ApplyRoll(rules_, face, expected);
    const ActionList legal = game.Legal();
    std::vector<Action> actual(legal.begin(), legal.end());
    std::ranges::sort(actual);
    EXPECT_TRUE(actual == expected)
        << actual.size() << " moves, not " << expected.size();
    EXPECT_EQ(game.Perft(1), expected.size());

    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(played);
    const wildzero::Setup made = ReferenceMake(rules_, setup, passed, played);
    EXPECT_TRUE(next->Snapshot().board == made.board &&
                next->Snapshot().hands == made.hands)
        << CoordinateText(game, played);
    passed = next->mover() == game.mover()
                 ? PassedOver()
                 : ReferencePassedOver(rules_, setup, played);
  });
}

TEST_P(VariantTest, FenRoundTripsAndGivesTheIncrementalHash) {
  ForEachPosition([&](const Game& game, Action /*played*/, size_t /*ply*/) {
    const auto fresh = NewGame(*variant_, game.Fen());
    ASSERT_OK(fresh.status());
    EXPECT_EQ((*fresh)->Fen(), game.Fen());
    EXPECT_EQ((*fresh)->Key(), game.Key());
    EXPECT_TRUE(std::ranges::equal((*fresh)->Legal(), game.Legal()));
  });
}

TEST_P(VariantTest, EveryMoveRoundTripsThroughText) {
  ForEachPosition([&](const Game& game, Action /*played*/, size_t ply) {
    if (ply % 5 != 0) return;
    for (const Action action : game.Legal()) {
      for (const std::string& text :
           {CoordinateText(game, action), SanText(game, action)}) {
        EXPECT_TRUE(ParseAction(game, text).value_or(Action(~0U)) == action)
            << text;
      }
    }
  });
}

TEST_P(VariantTest, PgnRoundTrips) {
  for (int seed = 0; seed < kGames; ++seed) {
    const Playthrough play = RandomGame(seed);
    const std::string text = WritePgn(play, play.game().outcome().result,
                                      {{"White", "a \"b\" \\"}}, "x}");
    PgnReader reader(LineReader::FromText(text, "game.pgn"));
    const PgnGame game = reader.Next().value_or(PgnGame());
    // A shipped variant is found from its tag alone.
    const auto again = PgnReplayer(Exists(GetParam()) ? variant_ : nullptr)
                           .Replay(reader, game);
    ASSERT_OK(again.status()) << text;
    EXPECT_EQ(again->variant()->name(), variant_->name());
    EXPECT_TRUE(again->actions() == play.actions());
    EXPECT_EQ(game.Tag("White"), "a \"b\" \\");
    EXPECT_FALSE(reader.Next().has_value());
  }
}

TEST_P(VariantTest, PolicyTellsMovesApartAndRowsAreInRange) {
  const FeatureSet& features = variant_->features();
  ForEachPosition([&](const Game& game, Action /*played*/, size_t /*ply*/) {
    const ActionList legal = game.Legal();
    std::vector<MoveRows> rows(game.at_chance() ? 0 : legal.size());
    Inputs inputs;
    game.Encode(inputs, {legal.begin(), rows.size()}, rows.data());
    std::set<std::array<Row, 3>> distinct;
    for (const MoveRows& move : rows) {
      distinct.insert({move.from, move.to, move.fact});
      ASSERT_LT(std::max(move.from, move.to), features.policy.size());
      ASSERT_LT(move.fact, features.facts.size());
    }
    EXPECT_EQ(distinct.size(), rows.size());
    EXPECT_LT(
        std::ranges::max(std::span(inputs.slots).first(features.slot_count)),
        features.inputs.size());
  });
}

TEST_P(VariantTest, GamesEnd) {
  for (int seed = 0; seed < kGames; ++seed) {
    EXPECT_TRUE(RandomGame(seed, 50000).game().outcome().over());
  }
}

INSTANTIATE_TEST_SUITE_P(All, VariantTest, testing::ValuesIn(AllVariants()),
                         TestName);

}  // namespace
}  // namespace wildzero
