// The learner's window, pace, growth and checkpoints.
#include "trainer/learner/learner.h"

#include "engine/nn/net.h"
#include "tests/trainer/examples.h"

namespace wildzero {
namespace {

std::unique_ptr<Trainee> BusyTrainee() {
  const VariantPtr chess = Load("chess");
  proto::RunConfig config;
  config.mutable_net()->set_width(kWidth);
  const NetPtr net =
      Net::Parse(WriteNet(*chess, EncoderOf(*chess), BusyWeights(*chess), 0))
          .value();
  return Trainee::Create(chess, config, net, 2).value();
}

TEST(ReplayWindowTest, KeepsToItsBounds) {
  const Samples game =
      DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), {0.8F})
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
        DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), {1})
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
        DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), {1})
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
  config.mutable_training()->set_reuse(3);
  config.mutable_training()->set_batch_size(16);
  config.mutable_training()->set_held_out_one_in(0);
  const auto start = [&] {
    return std::make_unique<Learner>(config, BusyTrainee());
  };
  const auto learner = start();
  const auto add_game = [&](int64_t positions) {
    learner->AddGame(
        1,
        DecodeGame(*Load("chess"), EncoderOf(*Load("chess")), FoolsMate(), {1})
            .value(),
        4, positions);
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
  add_game(99);
  for (int i = 0; i < 20; ++i) learner->Step(0);
  const float narrow_opinion = opinion();
  add_game(100);
  learner->GrowTo(2 * kWidth);
  EXPECT_FLOAT_EQ(opinion(), narrow_opinion);
  EXPECT_EQ(learner->Backlog(), 8);  // The two games in the window.
  learner->GrowTo(kWidth);
  EXPECT_EQ(learner->width(), 2 * kWidth);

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

}  // namespace
}  // namespace wildzero
