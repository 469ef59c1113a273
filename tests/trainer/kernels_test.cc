// The trainer's float net against autograd, and the engine's against both.
#include "engine/nn/sparse/kernels.h"

#include <ATen/ATen.h>

#include <cmath>

#include "engine/nn/net.h"
#include "hwy/targets.h"
#include "tests/trainer/examples.h"
#include "trainer/learner/sparse/sparse_model.h"

namespace wildzero {
namespace {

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
      DecodeGame(*variant, EncoderOf(*variant), GameOf(*variant, 1), {0.8F})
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
        DecodeGame(*variant, EncoderOf(*variant), record, {0.8F}).value();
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

}  // namespace
}  // namespace wildzero
