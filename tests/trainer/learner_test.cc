// The trainer's float net against autograd, and the engine's against both.
#include "trainer/learner/learner.h"

#include <ATen/ATen.h>

#include <cmath>
#include <set>

#include "engine/nn/net.h"
#include "engine/nn/sparse/kernels.h"
#include "hwy/targets.h"
#include "selfplay/games/self_play.h"
#include "tests/support/helpers.h"
#include "trainer/learner/position_samples.h"
#include "trainer/learner/sparse/sparse_model.h"

namespace wildzero {
namespace {

constexpr int kWidth = 192;

proto::GameRecord GameOf(const Variant& variant, uint64_t seed) {
  proto::SelfPlayConfig config;
  config.set_simulations(8);
  config.set_max_plies(60);
  UntrainedEvaluator evaluator;
  return PlaySelf(variant, evaluator, config, seed, {})
      .value_or(SelfPlayGame())
      .record;
}

// With no part left at zero.
FloatWeights BusyWeights(const Variant& variant) {
  Random random(1);
  FloatWeights weights =
      FloatWeights::Initial(FeaturesOf(variant), kWidth, random);
  for (auto* part : {&weights.inputs, &weights.policy, &weights.move_features,
                     &weights.value_bias, &weights.outcome_bias}) {
    for (float& weight : *part) weight += absl::Uniform(random, -0.1F, 0.1F);
  }
  std::fill_n(weights.inputs.begin(), kWidth, 0);
  return weights;
}

// The net in plain LibTorch operations.
struct ReferenceNet {
  explicit ReferenceNet(FloatWeights w)
      : inputs(Variable(w.inputs, kWidth)),
        bias(Variable(w.bias, kWidth)),
        value(Variable(w.value, kWidth)),
        value_bias(Variable(w.value_bias, kValueUnits)),
        outcome(Variable(w.outcome, kValueUnits)),
        outcome_bias(Variable(w.outcome_bias, kOutcomes)),
        policy(Variable(w.policy, kWidth)),
        move_features(Variable(w.move_features, 1)) {}

  static at::Tensor Variable(std::vector<float>& numbers, int64_t width) {
    return at::from_blob(numbers.data(), {std::ssize(numbers) / width, width},
                         at::kFloat)
        .clone()
        .requires_grad_();
  }
  template <typename Items, typename Field>
  static at::Tensor Rows(const at::Tensor& table, const Items& items,
                         Field field) {
    std::vector<int64_t> rows;
    for (const auto& item : items) rows.push_back(field(item));
    return table.index_select(0, at::tensor(rows));
  }

  at::Tensor Hidden(const Sample& sample) const {
    return (Rows(inputs, sample.inputs, std::identity()).sum(0) + bias[0])
        .clamp(0, 1);
  }
  at::Tensor LogOutcomes(const Sample& sample) const {
    const at::Tensor units =
        at::leaky_relu(value.mv(Hidden(sample)) + value_bias[0], kLeakySlope);
    return (outcome.mv(units) + outcome_bias[0]).log_softmax(0);
  }
  at::Tensor LogPolicy(const Sample& sample) const {
    const at::Tensor rows =
        Rows(policy, sample.moves, [](const auto& m) { return m.rows.from; }) +
        Rows(policy, sample.moves, [](const auto& m) { return m.rows.to; });
    return (rows.mv(Hidden(sample)) +
            Rows(move_features, sample.moves,
                 [](const auto& m) { return m.rows.feature; })
                .squeeze(1))
        .log_softmax(0);
  }

  at::Tensor inputs, bias, value, value_bias, outcome, outcome_bias, policy,
      move_features;
};

// Runs once for each instruction set that this CPU has.
class KernelTest : public testing::TestWithParam<int64_t> {
 protected:
  KernelTest() { hwy::SetSupportedTargetsForTest(GetParam()); }
  ~KernelTest() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(KernelTest, HandWrittenGradientsAgreeWithAutograd) {
  const VariantPtr variant = Load("dice");
  const Samples batch =
      DecodeGame(*variant, EncoderOf(*variant), GameOf(*variant, 1), 0.8F)
          .value();
  const ReferenceNet reference(BusyWeights(*variant));
  std::vector<at::Tensor> value_losses;
  std::vector<at::Tensor> policy_losses;
  for (size_t i = 0; i < batch.size(); ++i) {
    const Sample sample = batch[i];
    value_losses.push_back(-reference.LogOutcomes(sample).dot(at::tensor(
        {sample.target.win, sample.target.draw, sample.target.loss})));
    if (sample.moves.empty()) continue;
    std::vector<float> weights;
    for (const TrainingMove& move : sample.moves)
      weights.push_back(move.weight);
    policy_losses.push_back(
        -reference.LogPolicy(sample).dot(at::tensor(weights)) /
        at::tensor(weights).sum());
  }
  const at::Tensor value_loss = at::stack(value_losses).mean();
  const at::Tensor policy_loss = at::stack(policy_losses).mean();
  (2 * value_loss + 0.5 * policy_loss).backward();

  // Three threads share out the samples, and then the columns.
  std::array<Samples, 3> parts;
  for (size_t i = 0; i < batch.size(); ++i)
    parts[i % parts.size()].Add(batch[i]);
  SparseModel model(variant->rules(), FeaturesOf(*variant),
                    BusyWeights(*variant), parts.size());
  const Losses losses = model.Backward(parts, {2, 0.5F});
  EXPECT_NEAR(losses.value, value_loss.item<float>(), 1e-4);
  EXPECT_NEAR(losses.policy, policy_loss.item<float>(), 1e-4);
  const ReferenceNet ours(model.Gradient());
  for (const auto part :
       {&ReferenceNet::inputs, &ReferenceNet::bias, &ReferenceNet::value,
        &ReferenceNet::value_bias, &ReferenceNet::outcome,
        &ReferenceNet::outcome_bias, &ReferenceNet::policy,
        &ReferenceNet::move_features}) {
    EXPECT_GT((reference.*part).grad().abs().max().item<float>(), 1e-4);
    EXPECT_TRUE(at::allclose(ours.*part, (reference.*part).grad(), 1e-3, 1e-6));
  }
}

TEST_P(KernelTest, AdamsFirstStepMovesEachWeightByTheRate) {
  Parameter parameter(std::vector<float>{1, 1, 1}, 0);
  parameter.gradient[0] = 5;
  parameter.gradient[1] = -0.01F;
  parameter.touched[0] = 1;
  parameter.Step(
      BestRowKernels(),
      {0.1F * std::sqrt(0.005F) / 0.1F, 0.5F, {false, 0.9F, 0.995F}});
  EXPECT_THAT(
      std::vector(parameter.values.begin(), parameter.values.begin() + 3),
      testing::Pointwise(testing::FloatNear(1e-3), {0.4F, 0.6F, 0.5F}));
}

// As torch.optim.SGD(lr=0.1, momentum=0.5) moves it.
TEST_P(KernelTest, SgdGathersMomentum) {
  Parameter parameter(std::vector<float>{1}, 0);
  parameter.touched[0] = 1;
  for (const float expected : {0.8F, 0.5F, 0.15F}) {
    parameter.gradient[0] = 2;
    parameter.Step(BestRowKernels(), {0.1F, 1, {true, 0.5F, 0}});
    EXPECT_NEAR(parameter.values[0], expected, 1e-6);
  }
}

// The engine encodes the live game and updates its sums by differences; the
// reference reads the trainer's samples of the same game, for both colours.
TEST_P(KernelTest, TheEnginesIntegerNetAgreesWithTheFloatOne) {
  for (const char* name : {"crazyhouse", "wildebeest", "horde"}) {
    const VariantPtr variant = Load(name);
    const proto::GameRecord record = GameOf(*variant, 2);
    const Samples samples =
        DecodeGame(*variant, EncoderOf(*variant), record, 0.8F).value();
    const ReferenceNet reference(BusyWeights(*variant));
    const auto evaluator = Net::Parse(WriteNet(*variant, EncoderOf(*variant),
                                               BusyWeights(*variant), 0))
                               .value()
                               ->NewEvaluator();
    Playthrough play = Play(variant, record.start_fen());
    for (int i = 0; i < record.actions_size();
         play.Apply(Action(record.actions(i++)))) {
      if (i < record.opening_actions()) continue;
      const Sample sample = samples[i - record.opening_actions()];
      const ActionList legal = play.game().Legal();
      Inputs inputs;
      std::vector<MoveFeatures> rows(legal.size());
      Encode(play.game(), inputs, legal, rows.data());
      const Wdl wdl = evaluator->Value(inputs);
      std::vector<float> policy(legal.size());
      evaluator->Policy(inputs, rows, 1, policy.data());
      ASSERT_TRUE(at::allclose(at::tensor({wdl.win, wdl.draw, wdl.loss}),
                               reference.LogOutcomes(sample).exp(), 0, 0.003))
          << name;
      ASSERT_TRUE(at::allclose(at::tensor(policy),
                               reference.LogPolicy(sample).exp(), 0.04, 0))
          << name;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, KernelTest,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& test) {
                           return hwy::TargetName(test.param);
                         });

std::unique_ptr<Trainee> BusyTrainee() {
  const VariantPtr chess = Load("chess");
  proto::RunConfig config;
  config.mutable_net()->set_width(kWidth);
  const NetPtr net =
      Net::Parse(WriteNet(*chess, EncoderOf(*chess), BusyWeights(*chess), 0))
          .value();
  return Trainee::Create(chess, config, net, 2).value();
}

// The rows of a position, less the one that tells the colour, and of its moves.
std::pair<std::multiset<FeatureIndex>,
          std::multiset<std::array<FeatureIndex, 3>>>
RowsOf(const Game& game) {
  const FeatureSet& features = FeaturesOf(game.variant());
  const ActionList legal = game.Legal();
  Inputs inputs;
  std::vector<MoveFeatures> rows(legal.size());
  Encode(game, inputs, legal, rows.data());
  const FeatureTable::Range castling = features.inputs.Find("castling");
  std::replace_if(
      inputs.slots.begin(), inputs.slots.begin() + inputs.size,
      [&](int row) {
        return row >= castling.first && row < castling.first + castling.count;
      },
      0);
  std::multiset<std::array<FeatureIndex, 3>> moves;
  for (const MoveFeatures& move : rows)
    moves.insert({move.from, move.to, move.feature});
  return {{inputs.slots.begin(), inputs.slots.begin() + features.slot_count},
          moves};
}

TEST(FeatureTest, BothColoursSeeOnePositionAlike) {
  // With castling, promotions, en passant, drops and a promoted piece.
  EXPECT_EQ(RowsOf(Play(Load("zh"),
                        "1n2k3/P7/8/3pP3/8/2q~5/3B4/R3K2R[NPb] w KQ d6 0 9")
                       .game()),
            RowsOf(Play(Load("zh"),
                        "r3k2r/3b4/2Q~5/8/3Pp3/8/p7/1N2K3[Bnp] b kq d3 0 9")
                       .game()));
}

TEST(FeatureTest, ARaceIsNotFlipped) {
  EXPECT_EQ(RowsOf(Play(Load("racing-kings"), "8/6K1/8/8/8/8/k7/8 w").game()),
            RowsOf(Play(Load("racing-kings"), "8/6k1/8/8/8/8/K7/8 b").game()));
}

proto::GameRecord FoolsMate() {
  const Playthrough play = Play(Load("chess"), "", "f3 e5 g4 Qh4");
  proto::GameRecord record;
  record.set_fingerprint(Load("chess")->fingerprint());
  record.set_start_fen(play.start_fen());
  record.set_result(proto::GameRecord::BLACK_WINS);
  for (const Action action : play.actions()) {
    record.add_actions(action.bits());
    record.add_values(0);
    record.add_draws(1);
    record.add_policy_sizes(1);
    record.add_policy_actions(action.bits());
    record.add_policy_weights(1);
  }
  return record;
}

TEST(SamplesTest, ValueTargetsFadeBackFromTheResultForEachMover) {
  const Samples samples =
      DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), 0.5F)
          .value();
  std::vector<float> values;
  values.reserve(samples.size());
  for (size_t i = 0; i < samples.size(); ++i)
    values.push_back(samples[i].target.value());
  EXPECT_THAT(values, ElementsAre(-0.0625, 0.125, -0.25, 0.5));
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
                                   game, 0.8F)),
                HasSubstr(message));
  }
}

TEST(ReplayWindowTest, KeepsToItsBounds) {
  const Samples game =
      DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), 0.8F)
          .value();
  ReplayWindow window;
  for (int i = 0; i < 100; ++i) window.Add(game, 4, 20, 1 << 20);
  EXPECT_EQ(window.size().positions, 20);
  window.Add(game, 4, 20, static_cast<int64_t>(2 * game.bytes()));
  EXPECT_EQ(window.size().positions, 8);
}

TEST(LearnerTest, LearnsAndResumesExactly) {
  proto::RunConfig config;
  config.mutable_training()->set_batch_size(16);
  config.mutable_training()->set_warm_up_steps(0);
  config.mutable_training()->set_held_out_one_in(0);
  const auto start = [&] {
    auto learner = std::make_unique<Learner>(config, BusyTrainee());
    learner->AddGame(
        1,
        DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), 1)
            .value(),
        4, 4);
    return learner;
  };
  const auto first = start();
  for (int i = 0; i < 250; ++i) first->Step(0);
  EXPECT_LT(first->training_losses().value, 0.1);
  EXPECT_LT(first->training_losses().policy, 0.2);
  const auto second = start();
  ASSERT_OK(second->Restore(first->Save()));
  first->Step(0.5);
  second->Step(0.5);
  EXPECT_TRUE(first->NewestNet() == second->NewestNet());
  EXPECT_TRUE(first->AveragedNet() == second->AveragedNet());
}

TEST(LearnerTest, ACheckpointMayLackOnlyTheFactorsThatAReleaseLacked) {
  Learner learner({}, BusyTrainee());
  proto::Checkpoint checkpoint = learner.Save();
  ASSERT_EQ(checkpoint.mutable_tensors()->erase("rank_factors.mean"), 1);
  EXPECT_OK(learner.Restore(checkpoint));
  checkpoint.mutable_tensors()->erase("square_factors.mean");
  EXPECT_THAT(ErrorOf(learner.Restore(checkpoint)),
              HasSubstr("square_factors.mean"));
}

TEST(LearnerTest, AYoungNetReusesPositionsMoreUnlessToldOtherwise) {
  const auto reuse = [](const proto::RunConfig& config, int64_t steps,
                        bool skips_youth) {
    Learner earlier(config, BusyTrainee());
    if (skips_youth) earlier.SkipYouth();
    proto::Checkpoint checkpoint = earlier.Save();
    checkpoint.set_steps(steps);
    Learner learner(config, BusyTrainee());
    EXPECT_OK(learner.Restore(checkpoint));
    learner.AddGame(
        1,
        DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), 1)
            .value(),
        4, 4);
    learner.Step(0);
    return config.training().batch_size() / learner.positions_used();
  };
  proto::RunConfig config;
  config.mutable_training()->set_batch_size(16);
  config.mutable_training()->set_held_out_one_in(0);
  EXPECT_GT(reuse(config, 0, false), 5);
  EXPECT_NEAR(reuse(config, 10000000, false), 3, 0.01);
  EXPECT_NEAR(reuse(config, 0, true), 3, 0.01);
  config.mutable_training()->set_reuse(3);
  EXPECT_NEAR(reuse(config, 0, false), 3, 0.01);
}

TEST(LearnerTest, GrowsWithoutForgettingAndResumesAtItsWidth) {
  proto::RunConfig config;
  config.mutable_net()->set_width(kWidth);
  config.mutable_net()->set_grow_positions(100);
  config.mutable_net()->set_max_width(3 * kWidth);
  config.mutable_training()->set_reuse(3);
  config.mutable_training()->set_batch_size(16);
  config.mutable_training()->set_held_out_one_in(0);
  const auto start = [&] {
    return std::make_unique<Learner>(config, BusyTrainee());
  };
  const auto learner = start();
  const auto width_at = [&](int64_t positions) {
    learner->AddGame(
        1,
        DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), 1)
            .value(),
        4, positions);
    learner->GrowIfDue();
    return learner->width();
  };
  const auto opinion = [&] {
    Inputs inputs;
    Encode(Play(Load("chess"), "", "f3").game(), inputs);
    return Net::Parse(learner->NewestNet())
        .value()
        ->NewEvaluator()
        ->Value(inputs)
        .value();
  };
  EXPECT_EQ(width_at(99), kWidth);
  for (int i = 0; i < 20; ++i) learner->Step(0);
  const float narrow_opinion = opinion();
  EXPECT_EQ(width_at(100), 2 * kWidth);
  EXPECT_FLOAT_EQ(opinion(), narrow_opinion);
  EXPECT_EQ(learner->Backlog(), 8);  // The two games in the window.
  EXPECT_EQ(width_at(399), 2 * kWidth);
  EXPECT_EQ(width_at(100000), 3 * kWidth);

  learner->Step(0);
  const std::string file = learner->NewestNet();
  EXPECT_NE(
      FloatWeights::Dequantise(Net::Parse(file).value()->stored().sparse())
          .value.back(),
      0);
  const auto resumed = start();
  ASSERT_OK(resumed->Restore(learner->Save()));
  EXPECT_TRUE(resumed->NewestNet() == file);
}

TEST(NetTest, WeightsCarryOverToOtherRulesByName) {
  const FloatWeights chess = BusyWeights(*Load("chess"));
  const FeatureSet& wide = FeaturesOf(*Load("capablanca"));
  Random random(2);
  FloatWeights weights = FloatWeights::Initial(wide, kWidth, random);
  weights.CopyByName(wide, chess, FeaturesOf(*Load("chess")));
  const auto first_weight = [](const FloatWeights& net,
                               const FeatureSet& features) {
    const std::vector<std::string> names = features.inputs.Names();
    return net.inputs.at(
        (std::ranges::find(names, "piece/white/enemy/rook/c5/1") -
         names.begin()) *
        kWidth);
  };
  EXPECT_EQ(first_weight(weights, wide),
            first_weight(chess, FeaturesOf(*Load("chess"))));
}

// Black's own rules do not touch this position, so the net must see it as
// before.
TEST(NetTest, BothColoursCarryOverToUnequalSides) {
  const VariantPtr chess = Load("chess");
  const VariantPtr unequal = Load(
      WriteScratchFile(
          "unequal.textproto",
          "name: 'unequal' parent: 'chess' black { win { stalemated: WINS } }")
          .string());
  ASSERT_EQ(FeaturesOf(*unequal).movers, 2);
  const FloatWeights source = BusyWeights(*chess);
  Random random(2);
  FloatWeights weights =
      FloatWeights::Initial(FeaturesOf(*unequal), kWidth, random);
  weights.CopyByName(FeaturesOf(*unequal), source, FeaturesOf(*chess));
  const auto used = [](const VariantPtr& variant, const FloatWeights& net,
                       const char* moves) {
    const auto [inputs, policy] = RowsOf(Play(variant, "", moves).game());
    std::multiset<float> numbers;
    for (const FeatureIndex row : inputs)
      numbers.insert(net.inputs[size_t{row} * kWidth]);
    for (const auto& [from, to, feature] : policy)
      numbers.insert({net.policy[size_t{from} * kWidth],
                      net.policy[size_t{to} * kWidth],
                      net.move_features[feature]});
    return numbers;
  };
  for (const char* moves : {"e4 c5", "e4 c5 Nf3"})
    EXPECT_EQ(used(unequal, weights, moves), used(chess, source, moves))
        << moves;
}

TEST(NetTest, DamageAndOtherRulesAreNamed) {
  std::string file = WriteNet(*Load("chess"), EncoderOf(*Load("chess")),
                              BusyWeights(*Load("chess")), 7);
  EXPECT_OK(Net::Parse(file).value()->CheckPlays(*Load("queen-odds")));
  EXPECT_THAT(ErrorOf(Net::Parse(file).value()->CheckPlays(*Load("atomic"))),
              HasSubstr("trained on chess"));
  EXPECT_THAT(ErrorOf(Net::Parse(file.substr(0, 1000))), HasSubstr("damaged"));
  EXPECT_THAT(ErrorOf(Net::Parse("hello")), HasSubstr("not a wildzero net"));
  file[5000] ^= 1;
  EXPECT_THAT(ErrorOf(Net::Parse(file)), HasSubstr("checksum"));
  file[4] = 9;
  EXPECT_THAT(ErrorOf(Net::Parse(file)), HasSubstr("format version 9"));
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
      DecodeGame(variant, EncoderOf(variant), record, 0.8F).value();
  const Samples after =
      DecodeGame(variant, EncoderOf(variant), changed, 0.8F).value();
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
        DecodeGame(*variant, EncoderOf(*variant), record, 1).value();
    EXPECT_EQ(samples[0].target.value(), value);
  }
}

TEST(SamplesTest, TheTrueSquaresOfHiddenPiecesAreTargets) {
  const Variant& variant = *Load("kriegspiel");
  const proto::GameRecord record = GameOf(variant, 1);
  const Samples samples =
      DecodeGame(variant, EncoderOf(variant), record, 0.8F).value();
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
