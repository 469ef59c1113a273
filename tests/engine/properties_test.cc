// What holds for every variant file, on seeded random games.
#include <set>

#include "absl/strings/str_split.h"
#include "engine/nn/features/feature_set.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/variants/pgn_replayer.h"
#include "engine/variants/start.h"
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
      play.Apply(RandomTry(play.game(), random));
    }
    return play;
  }

  // Calls `check` with each position and the action that was played in it.
  template <typename Check>
  void ForEachPosition(Check check) const {
    for (int seed = 0; seed < kGames && !HasFailure(); ++seed) {
      const Playthrough play =
          RandomGame(seed, kLongestGame * (rules_.deck ? 3 : 1));
      const std::unique_ptr<Game> game = play.start().Clone();
      for (size_t ply = 0; ply < play.actions().size() && !HasFailure();
           ++ply) {
        SCOPED_TRACE(FenOf(*game));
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

// The slow generator knows no magic, though it does know every shape of board.
bool HasMagic(const Rules& rules, const wildzero::Setup& setup) {
  const SideRules& side = rules.sides[setup.side];
  KindSet present = 0;
  for (const Piece& piece : setup.board) {
    if (piece.marks != 0) return true;
    if (!piece.empty()) present |= Bit<KindSet>(piece.kind);
  }
  for (const Kind kind : Each(side.kinds)) {
    if (setup.hands[setup.side][kind] > 0) present |= Bit<KindSet>(kind);
  }
  return !setup.marked_in_hand.empty() ||
         (present & (side.spellcasters() | side.bombs | side.ownerless)) != 0;
}

// By the clocks in its FEN.
bool IsAheadOnTime(const Game& game) {
  const std::vector<std::string> parts = absl::StrSplit(FenOf(game), "clocks:");
  if (parts.size() == 1) return false;
  const std::vector<std::string> seats = absl::StrSplit(parts[1], ',');
  const int white = std::stoi(seats[0]) + std::stoi(seats[3]);
  const int black = std::stoi(seats[1]) + std::stoi(seats[2]);
  return game.mover() == kWhite ? white > black : black > white;
}

void CompareMoves(const Game& game, const PassedOver& passed, int face) {
  const Rules& rules = game.rules();
  std::vector<Action> expected =
      ReferenceMoves(rules, game.Snapshot(game.board()), passed,
                     game.variant().spec().check().kings_may_face());
  if (!rules.dice.empty())
    ApplyRoll(rules, face % std::ssize(rules.dice), expected);
  if (rules.teams.enabled && (expected.empty() || IsAheadOnTime(game)))
    expected.push_back(Action::Pass());
  std::vector<Action> actual;
  for (const Action action : game.Legal()) actual.push_back(action.OnBoard(0));
  std::ranges::sort(actual);
  std::ranges::sort(expected);
  EXPECT_TRUE(actual == expected)
      << actual.size() << " moves, not " << expected.size();
  EXPECT_EQ(game.Perft(1), expected.size());
}

// Rules with parts are held against outside counts, and second_generator_test.
class UsualVariantTest : public VariantTest {};

std::vector<std::string> VariantsWithoutParts() {
  std::vector<std::string> names = AllVariants();
  std::erase_if(names, [](const std::string& name) {
    return Load(name)->rules().has_parts;
  });
  return names;
}

INSTANTIATE_TEST_SUITE_P(All, UsualVariantTest,
                         testing::ValuesIn(VariantsWithoutParts()), TestName);

TEST_P(UsualVariantTest, FastGeneratorEqualsTheSlowOne) {
  std::array<PassedOver, 2> passed_by_board;
  int face = 0;
  ForEachPosition([&](const Game& game, Action played, size_t ply) {
    if (ply == 0) passed_by_board = {};
    PassedOver& passed = passed_by_board[game.board()];
    const wildzero::Setup setup = game.Snapshot(game.board());
    if (game.at_chance()) face = played.to();
    if (rules_.magic && setup.en_passant == 0) passed = {};
    if (game.at_chance() || played.refused()) return;
    const bool comparable = !HasMagic(rules_, setup);
    if (comparable) CompareMoves(game, passed, face);
    if (!played.is_move()) return;

    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(played);
    const wildzero::Setup after = next->Snapshot(game.board());
    played = played.OnBoard(0);
    if (comparable) {
      const wildzero::Setup made =
          ReferenceMake(game.rules(), setup, passed, played);
      for (Square square = 0; square < kMaxSquares; ++square) {
        Piece piece = after.board[square];
        piece.born_as = made.board[square].born_as;
        EXPECT_TRUE(piece == made.board[square]) << square;
      }
      EXPECT_TRUE(rules_.teams.enabled || after.hands == made.hands);
    }
    passed = after.side == setup.side
                 ? PassedOver()
                 : ReferencePassedOver(game.rules(), setup, played);
  });
}

TEST_P(VariantTest, ChoicesHoldALegalMoveAndNoMoveTwice) {
  ForEachPosition([&](const Game& game, Action /*played*/, size_t /*ply*/) {
    const ActionList choices = game.Choices();
    EXPECT_EQ(std::set<Action>(choices.begin(), choices.end()).size(),
              choices.size());
    // With a die, the tries of its class come first.
    if (!rules_.hides_enemies || !rules_.dice.empty()) return;
    for (const Action move : game.Legal())
      EXPECT_TRUE(choices.contains(move.AsTry())) << CoordinateText(game, move);
  });
}

TEST_P(VariantTest, TheOddsOfChanceAddUpToOne) {
  ForEachPosition([&](const Game& game, Action /*played*/, size_t /*ply*/) {
    float total = 0;
    for (const Action action : game.Legal())
      total += game.at_chance() ? game.Probability(action) : 0;
    EXPECT_NEAR(total, game.at_chance() ? 1 : 0, 1e-4);
  });
}

TEST_P(VariantTest, FenRoundTripsAndGivesTheIncrementalHash) {
  ForEachPosition([&](const Game& game, Action /*played*/, size_t /*ply*/) {
    const auto fresh = NewGame(*variant_, FenOf(game));
    ASSERT_OK(fresh.status());
    EXPECT_EQ(FenOf(*(*fresh)), FenOf(game));
    EXPECT_EQ((*fresh)->Key(), game.Key());
    EXPECT_TRUE(std::ranges::equal((*fresh)->Legal(), game.Legal()));
  });
}

TEST_P(VariantTest, EveryMoveRoundTripsThroughText) {
  ForEachPosition([&](const Game& game, Action /*played*/, size_t ply) {
    if (ply % (rules_.deck ? 25 : 5) != 0 && ply % 25 != 1) return;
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
    EXPECT_EQ(game.Tag(rules_.teams.enabled ? "WhiteA" : "White"),
              "a \"b\" \\");
    EXPECT_FALSE(reader.Next().has_value());
  }
}

TEST_P(VariantTest, PolicyTellsMovesApartAndRowsAreInRange) {
  const FeatureSet& features = FeaturesOf(*variant_);
  ForEachPosition([&](const Game& game, Action /*played*/, size_t /*ply*/) {
    const ActionList legal = game.Choices();
    std::vector<MoveFeatures> rows(game.at_chance() ? 0 : legal.size());
    Inputs inputs;
    Encode(game, inputs, {legal.begin(), rows.size()}, rows.data());
    std::set<std::array<FeatureIndex, 3>> distinct;
    for (const MoveFeatures& move : rows) {
      distinct.insert({move.from, move.to, move.feature});
      ASSERT_LT(std::max(move.from, move.to), features.policy.size());
      ASSERT_LT(move.feature, features.move_features.size());
    }
    EXPECT_EQ(distinct.size(), rows.size());
    EXPECT_LT(std::ranges::max(inputs.used()), features.inputs.size());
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
