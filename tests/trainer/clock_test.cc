// What counts against a run's time.
#include "tests/support/helpers.h"
#include "trainer/coordinator/coordinator.h"

namespace wildzero {
namespace {

using absl::Hours;
using absl::Seconds;

TEST(TrainingClockTest, CountsOnlyWhileBothRolesAreThere) {
  TrainingClock clock;
  clock.trainers.Note("trainer", Hours(1));
  clock.trainers.Note("trainer", Hours(5));
  EXPECT_EQ(clock.Elapsed(Hours(5)), Seconds(0));
  clock.workers.Note("worker", Hours(5));
  EXPECT_EQ(clock.Elapsed(Hours(5) + Seconds(2)), Seconds(2));
  clock.workers.Note("worker", Hours(6));
  clock.trainers.Note("trainer", Hours(6));
  // The trainer is requeued, and waits for three hours.
  clock.trainers.Note("next trainer", Hours(9));
  clock.trainers.Note("next trainer", Hours(10));
  clock.workers.Note("worker", Hours(10));
  EXPECT_EQ(clock.Elapsed(Hours(10)), Hours(2) + Seconds(15));
}

TEST(TrainingClockTest, ALongLeaseCountsOnceItsWorkerIsBack) {
  TrainingClock clock;
  clock.trainers.Note("trainer", Seconds(0));
  clock.workers.Note("slow", Seconds(0));
  clock.workers.Note("brief", Seconds(100));
  clock.trainers.Note("trainer", Seconds(600));
  EXPECT_EQ(clock.Elapsed(Seconds(600)), Seconds(30));
  clock.workers.Note("slow", Seconds(600));
  EXPECT_EQ(clock.Elapsed(Seconds(600)), Seconds(600));
}

TEST(TrainingClockTest, ATimedRunStartsWhenEachVariantHasItsTrainer) {
  RunPlan plan;
  plan.directory = ScratchDirectory();
  plan.variants = {Load("chess"), Load("atomic")};
  plan.time = Hours(1);
  const auto coordinator = Coordinator::Open(plan).value();
  const auto report = [&](const std::string& variant) {
    proto::TrainerReport message;
    message.set_trainer(variant);
    message.set_run_id(coordinator->GetStatus({})->run_id());
    message.set_variant(variant);
    message.set_newest_net("net");
    EXPECT_OK(coordinator->Report(message).status());
  };
  report("chess");
  EXPECT_FALSE(coordinator->GetLease({})->has_self_play());
  EXPECT_EQ(coordinator->AwaitedRoles(), "a trainer of atomic");
  EXPECT_EQ(coordinator->GetStatus({})->seconds_trained(), 0);
  report("atomic");
  EXPECT_TRUE(coordinator->GetLease({})->has_self_play());
  EXPECT_EQ(coordinator->AwaitedRoles(), "");
  EXPECT_GT(coordinator->GetStatus({})->seconds_trained(), 0);
}

}  // namespace
}  // namespace wildzero
