// The convolutional net, in training and in play, on the CPU or on the device
// that WILDZERO_TEST_DEVICE names.
#include <ATen/Context.h>

#include <atomic>
#include <cmath>
#include <cstdlib>

#include "engine/nn/conv/batcher.h"
#include "engine/nn/conv/device.h"
#include "engine/util/threads.h"
#include "selfplay/games/self_play.h"
#include "tests/support/helpers.h"
#include "trainer/coordinator/run_plan.h"
#include "trainer/learner/learner.h"

namespace wildzero {
namespace {

class ConvTest : public testing::TestWithParam<std::string> {
 protected:
  ConvTest() {
    const char* device = std::getenv("WILDZERO_TEST_DEVICE");
    EXPECT_OK(UseDevice(device == nullptr ? "cpu" : device, 2));
    proto::SelfPlayConfig self_play;
    self_play.set_simulations(16);
    self_play.set_max_plies(12);
    self_play.set_random_plies(0);
    record_ = PlayBatch(*variant_, nullptr, self_play, 1, 1, 1, StopSignal())
                  .games[0]
                  .value_or(SelfPlayGame())
                  .record;
    // Something to learn: the last move that was listed for each position.
    for (int move = 0, entry = 0; move < record_.policy_sizes_size(); ++move) {
      for (uint32_t i = 1; i <= record_.policy_sizes(move); ++i) {
        record_.set_policy_weights(entry++,
                                   i == record_.policy_sizes(move) ? 60000 : 1);
      }
    }
  }

  Samples Decoded() const {
    return DecodeGame(*variant_, EncoderOf(*variant_), record_, {0.8F}).value();
  }

  std::unique_ptr<Learner> NewLearner() const {
    auto learner = std::make_unique<Learner>(
        config_, Trainee::Create(variant_, config_, nullptr, 1).value());
    learner->AddGame(1, Decoded(), record_.values_size(),
                     record_.values_size());
    return learner;
  }

  const VariantPtr variant_ = Load(GetParam());
  const proto::RunConfig config_ =
      ReadSettings("conv-small", "",
                   {"net.width=16", "net.blocks=1", "training.batch_size=16",
                    "training.warm_up_steps=0", "training.learning_rate=0.01",
                    "training.held_out_one_in=0"})
          .value();
  proto::GameRecord record_;
};

// Of the heaviest targets, beside which the others weigh next to nothing.
float CrossEntropy(std::span<const TrainingMove> targets,
                   std::span<const float> policy) {
  const int top = std::ranges::max(targets, {}, &TrainingMove::weight).weight;
  float count = 0;
  float sum = 0;
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i].weight != top) continue;
    ++count;
    sum -= std::log(policy[i]);
  }
  return sum / count;
}

TEST_P(ConvTest, LearnsAndPlaysAsItWasTrained) {
  const std::unique_ptr<Learner> learner = NewLearner();
  for (int i = 0; i < 60; ++i) learner->Step(0);
  const NetPtr net = Net::Parse(learner->NewestNet()).value();
  const std::unique_ptr<Evaluator> evaluator = net->NewEvaluator();
  const Samples samples = Decoded();
  Losses played;
  float uniform = 0;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Sample sample = samples[i];
    Inputs inputs{};
    std::ranges::copy(sample.inputs, inputs.slots.begin());
    inputs.size = sample.inputs.size();
    const Wdl wdl = evaluator->Value(inputs);
    played.value -= sample.target.win * std::log(wdl.win) +
                    sample.target.draw * std::log(wdl.draw) +
                    sample.target.loss * std::log(wdl.loss);
    if (sample.moves.empty()) continue;
    std::vector<MoveFeatures> moves;
    for (const TrainingMove& move : sample.moves) moves.push_back(move.rows);
    std::vector<float> policy(moves.size());
    evaluator->Policy(inputs, moves, 1, policy.data());
    played.policy += CrossEntropy(sample.moves, policy);
    uniform += std::log(static_cast<float>(moves.size()));
  }
  EXPECT_LT(played.policy, uniform / 2);
  ASSERT_OK(UseDevice("cpu", 2));  // Every device must agree with this one.
  const Losses trained =
      Trainee::Create(variant_, config_, net, 1).value()->Measure(samples);
  EXPECT_NEAR(played.value / static_cast<float>(samples.size()), trained.value,
              0.02);
  EXPECT_NEAR(played.policy / static_cast<float>(samples.decisions()),
              trained.policy, 0.05);
}

TEST_P(ConvTest, ResumesExactly) {
  // A GPU would otherwise add gradients up in any order.
  at::globalContext().setDeterministicAlgorithms(true, /*warn_only=*/true);
  const std::unique_ptr<Learner> first = NewLearner();
  const std::unique_ptr<Learner> second = NewLearner();
  for (int i = 0; i < 3; ++i) first->Step(0);
  ASSERT_OK(second->Restore(first->Save()));
  first->Step(0);
  second->Step(0);
  EXPECT_TRUE(first->AveragedNet() == second->AveragedNet());
}

// Each game has a thread, and a GPU's libraries keep much for each that calls.
TEST_P(ConvTest, PlaysHundredsOfGamesAtOnce) {
  constexpr int kGames = 256;
  const NetPtr net = Net::Parse(NewLearner()->NewestNet()).value();
  proto::SelfPlayConfig self_play;
  self_play.set_simulations(8);
  self_play.set_max_plies(2);
  self_play.set_random_plies(0);
  const SelfPlayBatch batch =
      PlayBatch(*variant_, net, self_play, 1, kGames, 1, StopSignal());
  ASSERT_EQ(batch.games.size(), kGames);
  for (const auto& game : batch.games)
    EXPECT_GT(game.value_or(SelfPlayGame()).evaluations, 0);
}

INSTANTIATE_TEST_SUITE_P(Variants, ConvTest,
                         testing::Values("crazyhouse", "wildebeest",
                                         "kriegspiel", "delirious"),
                         TestName);

TEST(DeviceTest, NamesWhatIsWrong) {
  EXPECT_THAT(ErrorOf(UseDevice("gpu", 1)),
              HasSubstr("use cpu, cuda or cuda:N"));
  EXPECT_THAT(ErrorOf(UseDevice("cuda:99", 1)), HasSubstr("--device cpu"));
}

TEST(BatcherTest, EachAskerGetsItsOwnAnswerAndBatchesAreShared) {
  constexpr int kAskers = 8;
  constexpr int kQuestions = 200;
  std::atomic<int> batches = 0;
  Batcher batcher(
      [&](std::span<const Batcher::Question> questions) {
        ++batches;
        for (const Batcher::Question& question : questions)
          question.answer->wdl.win = question.inputs[0];
      },
      2);
  batcher.AddAskers(kAskers);
  RunOnThreads(kAskers, [&](int asker) {
    for (int i = 0; i < kQuestions; ++i) {
      const FeatureIndex row = asker * kQuestions + i;
      Batcher::Answer answer;
      batcher.Ask({{&row, 1}, &answer});
      EXPECT_EQ(answer.wdl.win, row);
    }
    batcher.AddAskers(-1);
  });
  EXPECT_LT(batches, kAskers * kQuestions);
}

}  // namespace
}  // namespace wildzero
