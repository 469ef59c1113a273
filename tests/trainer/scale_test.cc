// The settings that follow a run's budget, as trainers and workers are told
// them.
#include "tests/support/helpers.h"
#include "trainer/coordinator/coordinator.h"

namespace wildzero {
namespace {

constexpr int64_t kMillion = 1000000;

class ScaleTest : public testing::Test {
 protected:
  // A budget of 0 is no limit.
  void Open(int64_t millions, const std::vector<std::string>& settings = {},
            const std::string& preset = "") {
    plan_ = {};
    plan_.directory = ScratchDirectory();
    plan_.variants = {Load("chess")};
    plan_.positions = millions * kMillion;
    plan_.changes = ReadSettings(preset, "", settings).value();
    coordinator_ = Coordinator::Open(plan_).value();
  }

  void Resume(int64_t millions) {
    coordinator_.reset();
    plan_.positions = millions * kMillion;
    plan_.changes.Clear();
    coordinator_ = Coordinator::Open(plan_).value();
  }

  proto::Guidance Report(int64_t positions) {
    proto::TrainerReport report;
    report.set_trainer("trainer");
    report.set_run_id(coordinator_->GetStatus({})->run_id());
    report.set_variant("chess");
    report.set_newest_net("net");
    report.mutable_counts()->set_positions(positions);
    return coordinator_->Report(report).value();
  }

  int WidthAt(int64_t millions) { return Report(millions * kMillion).width(); }

  int SimulationsAt(int64_t millions) {
    Report(millions * kMillion);
    return coordinator_->GetLease({})->self_play().config().simulations();
  }

  RunPlan plan_;
  std::unique_ptr<Coordinator> coordinator_;
};

TEST_F(ScaleTest, ARunOfACoreHourKeepsItsWidth) {
  Open(25);
  for (const int millions : {0, 1, 12, 24, 25})
    EXPECT_EQ(WidthAt(millions), 256);
}

TEST_F(ScaleTest, ALongerRunWidensEarlyAndFurther) {
  Open(100);
  EXPECT_EQ(WidthAt(3), 256);
  EXPECT_EQ(WidthAt(4), 512);
  EXPECT_EQ(WidthAt(60), 512);
  Open(100000);
  EXPECT_EQ(WidthAt(14), 512);
  EXPECT_EQ(WidthAt(16), 1024);
  EXPECT_EQ(WidthAt(50000), 1024);
}

TEST_F(ScaleTest, ARunWithoutALimitIsTakenToLastAsLongAgain) {
  Open(0);
  EXPECT_EQ(WidthAt(29), 256);
  EXPECT_EQ(WidthAt(31), 512);
  EXPECT_EQ(WidthAt(121), 1024);
}

TEST_F(ScaleTest, AResumedRunWidensOnlyIfEnoughIsAdded) {
  Open(25);
  Resume(50);
  EXPECT_EQ(WidthAt(25), 256);
  Resume(60);
  EXPECT_EQ(WidthAt(25), 512);
}

TEST_F(ScaleTest, WhatIsGivenStaysAsItIs) {
  Open(100000, {"net.width=256"});
  EXPECT_EQ(WidthAt(1000), 256);
  Resume(200000);
  EXPECT_EQ(WidthAt(1000), 256);
  Open(100000, {"net.grow_positions=0"});
  EXPECT_EQ(WidthAt(1000), 256);
  Open(100000, {"net.max_width=384"});
  EXPECT_EQ(WidthAt(1000), 384);
  Open(100000, {}, "conv");
  EXPECT_EQ(WidthAt(1000), 64);
}

TEST_F(ScaleTest, GrowthThatIsAskedForComesWhateverTheBudget) {
  Open(1, {"net.width=192", "net.grow_positions=100", "net.max_width=576"});
  EXPECT_EQ(Report(99).width(), 192);
  EXPECT_EQ(Report(100).width(), 384);
  EXPECT_EQ(Report(399).width(), 384);
  EXPECT_EQ(Report(100000).width(), 576);
}

TEST_F(ScaleTest, SearchDeepensWithALongRunUnlessTold) {
  Open(20);
  EXPECT_EQ(SimulationsAt(0), 48);
  EXPECT_EQ(SimulationsAt(10), 78);  // The geometric mean of 48 and 128.
  // It is twice as deep at sixteen times 20 million positions.
  Open(640);
  EXPECT_EQ(SimulationsAt(320), 157);
  Open(640, {"self_play.last_simulations=128"});
  EXPECT_EQ(SimulationsAt(320), 78);
  Open(640, {"self_play.simulations=30"});
  EXPECT_EQ(SimulationsAt(320), 30);
}

TEST(BudgetTest, ThePositionsLeftFollowFromThePaceSoFar) {
  const Budget budget{.time = absl::Hours(8), .earlier = {}};
  // Two hours have made 30 million, so six will make 90.
  const double progress = budget.Progress(absl::Hours(2), 30 * kMillion);
  EXPECT_NEAR(budget.PositionsLeft(30 * kMillion, progress), 90e6, 1e6);
  EXPECT_EQ(budget.PositionsLeft(0, 0), 0);
}

}  // namespace
}  // namespace wildzero
