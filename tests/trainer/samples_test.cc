// From stored games to samples and their targets.
#include "trainer/learner/samples.h"

#include <cmath>

#include "tests/trainer/examples.h"
#include "trainer/learner/position_samples.h"

namespace wildzero {
namespace {

// Every search of that game saw a draw.
std::vector<float> FoolsMateTargets(TargetMix mix) {
  const Samples samples =
      DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), mix)
          .value();
  std::vector<float> values;
  values.reserve(samples.size());
  for (size_t i = 0; i < samples.size(); ++i)
    values.push_back(samples[i].target.value());
  return values;
}

TEST(SamplesTest, ValueTargetsFadeBackFromTheResultForEachMover) {
  EXPECT_THAT(FoolsMateTargets({.lambda = 0.5F}),
              ElementsAre(-0.0625, 0.125, -0.25, 0.5));
}

TEST(SamplesTest, TheResultKeepsItsShareHoweverFarOffItIs) {
  EXPECT_THAT(FoolsMateTargets({.lambda = 0, .result_share = 0.25F}),
              ElementsAre(-0.25, 0.25, -0.25, 0.25));
  EXPECT_THAT(FoolsMateTargets({.lambda = 0.5F, .result_share = 0.25F}),
              ElementsAre(-19.0 / 64, 11.0 / 32, -7.0 / 16, 5.0 / 8));
}

TEST(SamplesTest, UnsoundGamesAreRefused) {
  using Damage = void (*)(proto::GameRecord&);
  const std::vector<std::pair<Damage, std::string>> cases = {
      {[](auto& game) { game.set_actions(1, game.actions(0)); },
       "action 2 is illegal"},
      {[](auto& game) { game.set_result(proto::GameRecord::WHITE_WINS); },
       "result is wrong"},
      {[](auto& game) { game.set_values(0, std::nanf("")); }, "not a number"},
      {[](auto& game) { game.set_policy_actions(0, 0); }, "illegal move"},
      {[](auto& game) { game.set_policy_sizes(0, 9); }, "differ in length"},
      {[](auto& game) { game.mutable_actions()->RemoveLast(); },
       "more targets than moves"},
      {[](auto& game) { game.set_fingerprint("other"); }, "other rules"}};
  for (const auto& [damage, message] : cases) {
    proto::GameRecord game = FoolsMate();
    damage(game);
    EXPECT_THAT(ErrorOf(DecodeGame(*Load("chess"), EncoderOf(*Load("chess")),
                                   game, {0.8F})),
                HasSubstr(message));
  }
}

TEST(SamplesTest, WithHiddenPiecesASideLearnsOnlyFromItsOwnSearches) {
  const Variant& variant = *Load("kriegspiel");
  const proto::GameRecord record = GameOf(variant, 1);
  proto::GameRecord changed = record;
  std::vector<Color> choosers;
  const std::unique_ptr<Game> game =
      NewGame(variant, record.start_fen()).value();
  for (int i = 0; i < record.actions_size(); ++i) {
    if (i >= record.opening_actions()) {
      if (game->chooser() == kBlack)
        changed.set_values(i - record.opening_actions(), 0.5F);
      choosers.push_back(game->chooser());
    }
    game->Apply(Action(record.actions(i)));
  }
  const Samples before =
      DecodeGame(variant, EncoderOf(variant), record, {0.8F}).value();
  const Samples after =
      DecodeGame(variant, EncoderOf(variant), changed, {0.8F}).value();
  const auto old_rows = PositionSamples(before, FeaturesOf(variant));
  const auto new_rows = PositionSamples(after, FeaturesOf(variant));
  for (size_t i = 0; i < choosers.size(); ++i) {
    EXPECT_EQ(old_rows[i].target.value() == new_rows[i].target.value(),
              choosers[i] == kWhite)
        << i;
  }
}

TEST(SamplesTest, AWinIsWorthItsShareOfTheMostPoints) {
  const VariantPtr variant =
      ParseVariant("parent: 'w24' teams { bonus_points: true }", "v").value();
  for (const auto& [mate, value] : {std::pair("Nf7", 0.5F), {"N@f7", 0.25F}}) {
    const Playthrough play = Play(variant, "6rk/6pp/8/6N1/8/8/8/K7[N] w", mate);
    proto::GameRecord record;
    record.set_fingerprint(variant->fingerprint());
    record.set_start_fen(play.start_fen());
    record.add_actions(play.actions()[0].bits());
    record.set_result(proto::GameRecord::WHITE_WINS);
    record.add_values(0);
    record.add_draws(0);
    record.add_policy_sizes(1);
    record.add_policy_actions(record.actions(0));
    record.add_policy_weights(1);
    const Samples samples =
        DecodeGame(*variant, EncoderOf(*variant), record, {1}).value();
    EXPECT_EQ(samples[0].target.value(), value);
  }
}

TEST(SamplesTest, TheTrueSquaresOfHiddenPiecesAreTargets) {
  const Variant& variant = *Load("kriegspiel");
  const proto::GameRecord record = GameOf(variant, 1);
  const Samples samples =
      DecodeGame(variant, EncoderOf(variant), record, {0.8F}).value();
  // The third choice is followed by a guess at all but the enemy king.
  const std::unique_ptr<Game> game =
      NewGame(variant, record.start_fen()).value();
  for (int i = 0; i < record.opening_actions() + 2; ++i)
    game->Apply(Action(record.actions(i)));
  const std::vector<std::string> names = FeaturesOf(variant).policy.Names();
  std::vector<std::string> guessed;
  for (const TrainingMove& square : samples[3].moves) {
    if (square.weight > 0) guessed.push_back(names[square.rows.to]);
  }
  EXPECT_EQ(std::ssize(guessed) + 1,
            Count(game->Snapshot(0).Find(Other(game->side()), ~KindSet{0})));
  EXPECT_THAT(guessed, testing::Each(testing::StartsWith("enemy/man/")));
}

}  // namespace
}  // namespace wildzero
