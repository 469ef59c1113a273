// How the coordinator shares out self-play.
#include <map>

#include "tests/support/helpers.h"
#include "trainer/coordinator/coordinator.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {
namespace {

constexpr int64_t kGameLength = 100;

class FlowTest : public testing::Test {
 protected:
  void Open(const std::vector<std::string>& variants,
            std::map<std::string, double> weights = {}) {
    RunPlan plan;
    plan.directory = ScratchDirectory();
    for (const std::string& name : variants)
      plan.variants.push_back(Load(name));
    plan.weights = std::move(weights);
    plan.changes = changes_;
    coordinator_ = Coordinator::Open(plan).value();
    for (const std::string& name : variants) Report(name, 0);
  }

  proto::Guidance Report(const std::string& variant, int64_t backlog) {
    proto::TrainerReport report;
    report.set_trainer(variant);
    report.set_run_id(coordinator_->GetStatus({})->run_id());
    report.set_variant(variant);
    report.set_newest_net(std::string(1000, 'n'));
    report.mutable_counts()->set_backlog(backlog);
    return coordinator_->Report(report).value();
  }

  proto::Lease Lease(int worker) {
    proto::LeaseRequest request;
    request.set_worker(absl::StrCat(worker));
    return coordinator_->GetLease(request).value();
  }

  std::map<std::string, int> LeaseMany(int count) {
    std::map<std::string, int> leases;
    for (int i = 0; i < count; ++i) ++leases[Lease(0).variant().name()];
    return leases;
  }

  proto::RunConfig changes_;
  std::unique_ptr<Coordinator> coordinator_;
};

TEST_F(FlowTest, HiddenEnemiesGetFewerSimulationsUnlessTold) {
  const auto simulations = [&](const std::string& variant) {
    Open({variant});
    return Lease(0).self_play().config().simulations();
  };
  EXPECT_EQ(simulations("chess"), 48);
  EXPECT_EQ(simulations("kriegspiel"), 16);
  changes_.mutable_self_play()->set_first_simulations(40);
  EXPECT_EQ(simulations("kriegspiel"), 40);
}

TEST_F(FlowTest, RatingMatchesDeepenAsARunGrowsUnlessTold) {
  const auto nodes_after = [&](int64_t games) {
    Open({"chess"});
    proto::TrainerReport report;
    report.set_trainer("chess");
    report.set_run_id(coordinator_->GetStatus({})->run_id());
    report.set_variant("chess");
    report.set_net_to_keep("net");
    report.mutable_counts()->set_games(games);
    EXPECT_OK(coordinator_->Report(report).status());
    return Lease(0).match().nodes();
  };
  changes_.mutable_self_play()->set_simulations(50);
  changes_.mutable_rating()->set_games(100);
  EXPECT_EQ(nodes_after(10), 48);
  // 0.5% of 400,000 games at 50 simulations is 100 games at 1,000.
  EXPECT_NEAR(nodes_after(400000), 1000, 1);
  EXPECT_EQ(nodes_after(1000000000), 4096);
  changes_.mutable_rating()->set_nodes(20);
  EXPECT_EQ(nodes_after(400000), 20);
}

TEST_F(FlowTest, VariantsAreServedByWeightAndEarnNothingWhilePaused) {
  Open({"chess", "atomic"}, {{"atomic", 3}});
  EXPECT_NEAR(LeaseMany(400)["atomic"], 300, 1);
  Report("chess", 1000000);
  EXPECT_EQ(LeaseMany(100)["atomic"], 100);
  Report("chess", 0);
  EXPECT_NEAR(LeaseMany(40)["atomic"], 30, 2);
}

// In each tick of 0.2 s, a worker runs 100,000 simulations and the trainer can
// use 12,000 positions.
TEST_F(FlowTest, TheBacklogStaysBoundedAndTheTrainerBusyAtAnyScale) {
  for (const int workers : {20, 100, 500}) {
    Open({"chess"});
    struct Job {
      int64_t positions = 0;
      int64_t simulations_left = 0;
    };
    std::vector<Job> jobs(workers);
    int64_t backlog = 0;
    int64_t most = 0;
    int64_t used_late = 0;
    for (int tick = 0; tick < 400; ++tick) {
      for (int i = 0; i < workers; ++i) {
        if ((jobs[i].simulations_left -= 100000) > 0) continue;
        backlog += jobs[i].positions;
        const proto::Lease lease = Lease(i);
        const int64_t positions = lease.games() * kGameLength;
        jobs[i] = {positions,
                   positions * lease.self_play().config().simulations()};
      }
      most = std::max(most, backlog);
      const int64_t used = std::min<int64_t>(backlog, 12000);
      used_late += tick >= 200 ? used : 0;
      Report("chess", backlog -= used);
    }
    // Beyond 64 times publish_positions, the learner would skip positions.
    EXPECT_LT(most, 64 * 8192) << workers;
    EXPECT_GT(used_late, 200 * 12000 * 9 / 10) << workers;
  }
}

TEST_F(FlowTest, NetsAndIdleQuestionsSlowDownAsWorkersGrowMany) {
  Open({"chess"});
  for (int worker = 0; worker < 500; ++worker) Lease(worker);
  // 500 copies of 1,000 bytes, at 100 MB a second.
  EXPECT_DOUBLE_EQ(Report("chess", 1000000).publish_seconds(), 0.005);
  EXPECT_EQ(Lease(0).retry_milliseconds(), 1000);
}

TEST(SettingsTest, AValueOutOfRangeNamesItsLineUnlessItIsOverridden) {
  const Path file =
      WriteScratchFile("run.textproto", "seed: 2\ntraining {\n  reuse: 0\n}\n");
  EXPECT_THAT(ErrorOf(ReadSettings("", file, {})),
              HasSubstr("run.textproto:3: training.reuse is 0"));
  EXPECT_EQ(ErrorOf(ReadSettings("", file, {"training.reuse=2"})), "ok");
  EXPECT_THAT(ErrorOf(ReadSettings("", file, {"training.reuse=-1"})),
              testing::StartsWith("training.reuse is -1"));
}

}  // namespace
}  // namespace wildzero
