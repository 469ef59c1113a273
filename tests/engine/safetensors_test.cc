// Nets as safetensors, out and back in.
#include "engine/nn/safetensors.h"

#include <cmath>

#include "absl/strings/str_replace.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

// Every number that the net gives in a random game.
std::vector<float> Evaluations(const Net& net) {
  const std::unique_ptr<Evaluator> evaluator = net.NewEvaluator();
  Playthrough play = Play(net.variant());
  Random random(1);
  std::vector<float> numbers;
  for (int ply = 0; ply < 40 && !play.game().outcome().over(); ++ply) {
    const Game& game = play.game();
    const ActionList choices = game.at_chance() ? ActionList() : game.Choices();
    Inputs inputs;
    std::vector<MoveFeatures> moves(choices.size());
    net.encoder().Encode(game, inputs, {choices.begin(), choices.end()},
                         moves.data());
    const Wdl wdl = evaluator->Value(inputs);
    std::vector<float> policy(moves.size());
    if (!moves.empty()) evaluator->Policy(inputs, moves, 1, policy.data());
    numbers.insert(numbers.end(), {wdl.win, wdl.draw, wdl.loss});
    numbers.insert(numbers.end(), policy.begin(), policy.end());
    play.Apply(RandomTry(game, random));
  }
  return numbers;
}

TEST(SafetensorsTest, EachShippedNetComesBackWithTheSameEvaluations) {
  const std::vector<Path> files = ListDirectory("configs/nets", kNetExtension);
  ASSERT_FALSE(files.empty());
  for (const Path& file : files) {
    const NetPtr net = Net::Read(file).value();
    const absl::StatusOr<NetPtr> back = Net::Parse(WriteSafetensors(*net));
    ASSERT_EQ(ErrorOf(back), "ok") << file;
    EXPECT_TRUE(Evaluations(**back) == Evaluations(*net)) << file;
    EXPECT_EQ((*back)->variant()->fingerprint(), net->variant()->fingerprint());
    EXPECT_EQ((*back)->training_steps(), net->training_steps());
  }
}

class EditedSafetensorsTest : public testing::Test {
 protected:
  // The header keeps its length.
  std::string Edited(std::string_view from, std::string_view to) const {
    EXPECT_EQ(from.size(), to.size());
    EXPECT_NE(file_.find(from), std::string::npos) << from;
    return absl::StrReplaceAll(file_, {{from, to}});
  }

  const std::string file_ =
      WriteSafetensors(*Net::Read("configs/nets/atomic.wznet").value());
};

TEST_F(EditedSafetensorsTest, TheNameOfAShippedVariantStandsForItsRules) {
  const absl::StatusOr<NetPtr> net =
      Net::Parse(Edited(R"("rules":)", R"("other":)"));
  ASSERT_EQ(ErrorOf(net), "ok");
  EXPECT_OK((*net)->CheckPlays(*Load("atomic")));
}

TEST_F(EditedSafetensorsTest, WhatIsWrongIsNamed) {
  const auto error = [](const std::string& file) {
    return ErrorOf(Net::Parse(file));
  };
  EXPECT_THAT(error(file_.substr(0, 100)), HasSubstr("header is damaged"));
  EXPECT_THAT(error(file_.substr(0, file_.size() - 4)), HasSubstr("cut short"));
  EXPECT_THAT(error(Edited(R"("F32")", R"("I32")")), HasSubstr("float32"));
  EXPECT_THAT(error(Edited("[3,16]", "[16,3]")),
              HasSubstr("'outcome' of shape [3, 16]"));
  EXPECT_THAT(error(Edited(R"("facts":)", R"("fakes":)")),
              HasSubstr("needs a tensor 'facts'"));
  EXPECT_THAT(error(file_.substr(0, file_.size() - 4) + BytesOf(std::nanf(""))),
              HasSubstr("'facts' holds NaN"));
}

}  // namespace
}  // namespace wildzero
