// Which games reach the learner, and with what targets.
#include "trainer/intake.h"

#include <cmath>
#include <set>

#include "tests/trainer/examples.h"

namespace wildzero {
namespace {

// Notes the size of each value target that it is given.
struct Taster : Trainee {
  explicit Taster(std::set<float>& seen)
      : Trainee(EncoderOf(*Load("chess"))), values(seen) {}
  Losses Step(Drawer draw, const StepSettings& /*settings*/) override {
    Samples batch;
    draw(0, 1, batch);
    for (size_t i = 0; i < batch.size(); ++i)
      values.insert(std::abs(batch[i].target.value()));
    return {};
  }
  Losses Measure(const Samples& /*batch*/) override { return {}; }
  std::string NetFile(float, bool, int64_t) override { return ""; }
  int width() const override { return 0; }
  void Save(proto::Checkpoint& /*checkpoint*/) override {}
  absl::Status Restore(const proto::Checkpoint& /*checkpoint*/) override {
    return absl::OkStatus();
  }
  std::set<float>& values;
};

class IntakeTest : public testing::Test {
 protected:
  proto::TrainingConfig& training() {
    return *assignment_.mutable_config()->mutable_training();
  }

  // Starts a trainer on `directory`, uploads `batches`, and takes one step.
  std::set<float> TargetsAfter(const std::vector<proto::GameBatch>& batches,
                               const Path& directory) const {
    std::set<float> seen;
    Learner learner(assignment_.config(), std::make_unique<Taster>(seen));
    Intake intake(assignment_, Load("chess"),
                  GameStore::Open(directory).value(), learner);
    Notices notices;
    EXPECT_OK(intake.Reload(notices));
    EXPECT_OK(intake.AllowNet(Sha256("net")));
    proto::UploadRequest request;
    request.set_variant("chess");
    for (const proto::GameBatch& batch : batches) {
      *request.mutable_batch() = batch;
      EXPECT_EQ(intake.Accept(request).value().stored(), batch.games_size());
    }
    learner.Step(0);
    return seen;
  }

  proto::Assignment assignment_;
};

// The same games under other ids, with this value for every search.
proto::GameBatch Copy(proto::GameBatch batch, int number, float value) {
  for (proto::GameRecord& game : *batch.mutable_games()) {
    game.set_id(game.id() + uint64_t{100} * number);
    std::ranges::fill(*game.mutable_values(), value);
  }
  return batch;
}

TEST_F(IntakeTest, OnlyAWindowThatOverflowsMemoryRecallsOlderGames) {
  // 100 batches of 100 positions, valued from 0 to 0.99.
  const proto::GameBatch games = Games(0, 10);
  std::vector<proto::GameBatch> batches(100);
  for (int i = 0; i < 100; ++i)
    batches[i] = Copy(games, i, static_cast<float>(i) / 100);
  training().set_window_megabytes(1);
  training().set_window_share(0);
  training().set_td_lambda(0);
  training().set_result_share(0);
  const auto oldest_trained_on = [&](int window_positions) {
    training().set_window_min_positions(window_positions);
    return *TargetsAfter(batches, ScratchDirectory()).begin();
  };
  // A megabyte holds some 25 batches.
  EXPECT_NEAR(oldest_trained_on(1000), 0.9, 0.015);
  EXPECT_NEAR(oldest_trained_on(10000), 0.15, 0.155);
}

TEST_F(IntakeTest, TargetsFollowTheSettingsAndStillDoAfterARestart) {
  training().set_held_out_one_in(0);
  training().set_td_lambda(0.75F);
  training().set_result_share(0.5F);
  const Path directory = ScratchDirectory();
  const std::set<float> live =
      TargetsAfter({Copy(Games(0, 1), 0, 1)}, directory);
  // Every search saw a win, and the game was drawn. So the last returns are 1/4
  // and 7/16, and the targets half of those.
  ASSERT_THAT(live, testing::SizeIs(10));
  EXPECT_EQ(*live.begin(), 1.0 / 8);
  EXPECT_EQ(*std::next(live.begin()), 7.0 / 32);
  EXPECT_EQ(TargetsAfter({}, directory), live);
}

}  // namespace
}  // namespace wildzero
