// Storage, delivery and leases, with their faults.
#include <fcntl.h>

#include <set>

#include "engine/arena/elo.h"
#include "engine/util/checksum.h"
#include "selfplay/worker/uploader.h"
#include "tests/trainer/examples.h"
#include "trainer/coordinator/coordinator.h"
#include "trainer/intake.h"
#include "trainer/store/checkpoints.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

void Overwrite(const Path& path, int64_t offset, std::string_view bytes) {
  File file = File::Open(path, O_WRONLY).value();
  ASSERT_OK(file.Seek(offset));
  ASSERT_OK(file.Write(bytes));
}

class StoreTest : public testing::Test {
 protected:
  StoreTest() {
    const auto store = Open();
    for (const int first : {0, 10, 20})
      EXPECT_OK(store->Append(Games(first, 2)));
  }
  std::unique_ptr<GameStore> Open() const {
    return GameStore::Open(directory_).value();
  }

  const Path directory_ = ScratchDirectory();
  const Path shard_ = ShardPath(directory_ / "games", 1);
};

TEST_F(StoreTest, CutsOffATornTail) {
  Overwrite(shard_, static_cast<int64_t>(std::filesystem::file_size(shard_)),
            PackBatch(Games(30, 2)).substr(0, 100));
  EXPECT_OK(Open()->Append(Games(40, 1)));
  RemoveFile(directory_ / "catalogue.sqlite");
  EXPECT_EQ(Open()->counts().games(), 7);
  EXPECT_FALSE(Open()->HasGame(30).value());
}

TEST_F(StoreTest, RebuildsADamagedCatalogueAndStepsOverADamagedBatch) {
  Overwrite(directory_ / "catalogue.sqlite", 0, "not a database at all");
  EXPECT_EQ(Open()->counts().positions(), 60);
  Overwrite(shard_, 40, "rot");
  RemoveFile(directory_ / "catalogue.sqlite");
  EXPECT_EQ(Open()->counts().games(), 4);
  EXPECT_TRUE(Open()->HasGame(21).value());
}

TEST_F(StoreTest, ReadsBackOnlyWhatTheWindowNeeds) {
  std::vector<uint64_t> firsts;
  const auto visit = [&](const proto::GameBatch& batch) {
    firsts.push_back(batch.games(0).id());
    return firsts.size() < 2;
  };
  EXPECT_EQ(Open()->ReadNewest(visit).value(), 0);
  EXPECT_THAT(firsts, ElementsAre(20, 10));
}

TEST_F(StoreTest, DrawsEachBatchOfTheWindowAndNoOther) {
  const auto store = Open();
  Random random(1);
  const auto first_ids = [&](int64_t positions) {
    std::set<uint64_t> ids;
    for (int i = 0; i < 40; ++i)
      ids.insert(store->ReadRandom(positions, random).value().games(0).id());
    return ids;
  };
  // Each batch has two games of ten positions.
  EXPECT_THAT(first_ids(20), ElementsAre(20));
  EXPECT_THAT(first_ids(21), ElementsAre(10, 20));
  EXPECT_THAT(first_ids(1000), ElementsAre(0, 10, 20));
}

TEST(PruningTest, DeletesOldShardsOnlyIfToldAndKeepsTheCounts) {
  // Bytes that do not compress, in a field that the store does not read.
  const auto bulky = [](uint64_t id) {
    proto::GameBatch batch = Games(id, 1);
    Random random(id);
    for (int i = 0; i < 150000; ++i)
      batch.mutable_games(0)->add_policy_actions(random());
    return batch;
  };
  proto::StorageConfig config;
  config.set_shard_megabytes(1);
  for (const int limit : {0, 4}) {
    config.set_games_megabytes(limit);
    const Path directory = ScratchDirectory();
    for (int id = 0; id < 12; ++id)
      ASSERT_OK(GameStore::Open(directory, config).value()->Append(bulky(id)));
    EXPECT_EQ(ListShards(directory / "games").front(), limit == 0 ? 1 : 4);
    RemoveFile(GameStore::CatalogueIn(directory));
    EXPECT_EQ(GameStore::Open(directory, config).value()->counts().games(), 12);
  }
}

TEST(CheckpointTest, FallsBackOnTheOneBefore) {
  const Path directory = ScratchDirectory();
  proto::Checkpoint checkpoint;
  for (const int steps : {1, 2, 3}) {
    checkpoint.set_steps(steps);
    ASSERT_OK(SaveCheckpoint(directory, checkpoint, 2));
  }
  const std::vector<Path> files = ListDirectory(directory / "checkpoints");
  ASSERT_EQ(files.size(), 2);
  Overwrite(files[1], 17, "x");
  Notices notices;
  EXPECT_EQ(LoadCheckpoint(directory, notices)
                .value()
                .value_or(proto::Checkpoint())
                .steps(),
            2);
}

RunPlan PlanFor(const Path& directory, const std::string& variant) {
  RunPlan plan;
  plan.directory = directory;
  plan.variants = {Load(variant)};
  plan.changes.mutable_rating()->set_games(20);
  return plan;
}

// A coordinator, and a trainer's intake, without gRPC between them.
class RolesTest : public testing::Test {
 protected:
  // Loses its first reply.
  struct FlakyTrainer : TrainerClient {
    FlakyTrainer(Intake& target, bool& lost_one)
        : intake(target), lost(lost_one) {}
    absl::Status Upload(std::span<const proto::UploadRequest> batches,
                        std::vector<proto::UploadReply>& replies) override {
      const proto::UploadReply reply = intake.Accept(batches[0]).value();
      if (!std::exchange(lost, true)) return absl::UnavailableError("lost");
      replies = {reply};
      return absl::OkStatus();
    }
    Intake& intake;
    bool& lost;
  };

  RolesTest() {
    EXPECT_OK(intake_.AllowNet(Sha256("net")));
    Report("");
  }

  void Report(const std::string& net_to_keep, int64_t backlog = 0) {
    proto::TrainerReport report;
    report.set_trainer("trainer");
    report.set_run_id(assignment_.run_id());
    report.set_variant("chess");
    report.set_address("somewhere:1");
    report.set_newest_net("net");
    report.mutable_counts()->set_backlog(backlog);
    report.mutable_counts()->set_width(width_);
    if (!net_to_keep.empty()) report.set_net_to_keep(net_to_keep);
    ASSERT_OK(coordinator_->Report(report).status());
  }

  proto::UploadRequest Upload(proto::GameBatch batch) const {
    proto::UploadRequest request;
    request.set_run_id(assignment_.run_id());
    request.set_variant("chess");
    request.set_worker("worker");
    *request.mutable_batch() = std::move(batch);
    return request;
  }

  // Keeps a net, and has it score this in every pair of its match.
  int BestAfter(const std::string& net, int half_points) {
    Report(net);
    for (proto::Lease lease = coordinator_->GetLease({}).value();
         lease.has_match();) {
      proto::LeaseRequest request;
      request.set_finished_lease(lease.id());
      proto::MatchTally& tally = *request.mutable_finished_match() =
          EmptyTally();
      tally.set_wins(lease.games() * half_points / 4);
      tally.set_losses(lease.games() - tally.wins());
      tally.set_pairs(half_points, lease.games() / 2);
      lease = coordinator_->GetLease(request).value();
    }
    return coordinator_->GetStatus({}).value().variants(0).best();
  }

  int width_ = 0;
  const Path directory_ = ScratchDirectory();
  std::unique_ptr<Coordinator> coordinator_ =
      Coordinator::Open(PlanFor(directory_, "chess")).value();
  const proto::Assignment assignment_ = coordinator_
                                            ->Enlist([] {
                                              proto::EnlistRequest request;
                                              request.set_trainer("trainer");
                                              return request;
                                            }())
                                            .value();
  Learner learner_{{}, Trainee::Create(Load("chess"), {}, nullptr, 1).value()};
  Intake intake_{assignment_, Load("chess"),
                 GameStore::Open(directory_ / "store").value(), learner_};
};

TEST_F(RolesTest, ARetryAfterALostReplyAndARestartStoresGamesOnce) {
  Notices notices;
  ASSERT_OK(Spool::Open(directory_ / "spool", notices)
                .value()
                ->Add(Upload(Games(0, 3))));
  const std::unique_ptr<Spool> spool =
      Spool::Open(directory_ / "spool", notices).value();
  bool lost = false;
  Uploader uploader(
      *spool, *coordinator_,
      [&](const std::string&) {
        return std::make_unique<FlakyTrainer>(intake_, lost);
      },
      notices);
  EXPECT_EQ(ErrorOf(uploader.SendSome()), "lost");
  EXPECT_EQ(uploader.SendSome().value(), 1);
  EXPECT_THAT(spool->Destinations(), IsEmpty());
  EXPECT_EQ(intake_.counts().games(), 3);
}

TEST_F(RolesTest, BadGamesAreRejectedAndCountedByWorker) {
  proto::GameBatch batch = Games(0, 3);
  batch.mutable_games(0)->set_net("unheard of");
  batch.mutable_games(1)->set_actions(0, 0);
  const proto::UploadReply reply = intake_.Accept(Upload(batch)).value();
  EXPECT_EQ(reply.stored(), 1);
  EXPECT_EQ(reply.first_rejection(), "its net is unknown");
  EXPECT_EQ(intake_.counts().rejected_games().at("worker"), 2);
}

TEST_F(RolesTest, ANetThatLosesItsMatchDoesNotBecomeTheBest) {
  EXPECT_EQ(BestAfter("first", 4), 1);
  EXPECT_EQ(BestAfter("worse", 0), 1);
  EXPECT_EQ(BestAfter("level", 2), 3);
}

TEST_F(RolesTest, AWiderNetTakesOverOnlyWhenItWins) {
  const auto self_play_net = [&] {
    return coordinator_->GetLease({}).value().self_play().net();
  };
  width_ = 64;
  EXPECT_EQ(BestAfter("narrow", 4), 1);
  width_ = 128;
  EXPECT_EQ(BestAfter("wide and level", 2), 1);
  EXPECT_EQ(self_play_net(), Sha256("narrow"));
  EXPECT_EQ(BestAfter("wide and better", 3), 3);
  EXPECT_EQ(self_play_net(), Sha256("net"));
}

TEST_F(RolesTest, SurplusGamesDeepenTheSearchAndThenPauseIt) {
  const auto simulations = [&] {
    return coordinator_->GetLease({})
        .value()
        .self_play()
        .config()
        .simulations();
  };
  const int usual = simulations();
  for (int i = 0; i < 20; ++i) Report("", 50000);
  EXPECT_GT(simulations(), usual * 1.3);
  Report("", 500000);
  EXPECT_FALSE(coordinator_->GetLease({}).value().has_self_play());
}

TEST_F(RolesTest, ARunRefusesASecondUserAndOtherRules) {
  EXPECT_THAT(ErrorOf(Coordinator::Open(PlanFor(directory_, "chess"))),
              HasSubstr("in use"));
  coordinator_.reset();
  EXPECT_THAT(ErrorOf(Coordinator::Open(PlanFor(directory_, "atomic"))),
              HasSubstr("was made for chess"));
  RunPlan plan = PlanFor(directory_, "chess");
  plan.variants = {
      ParseVariant(R"(name: "chess" parent: "atomic")", "v").value()};
  EXPECT_THAT(ErrorOf(Coordinator::Open(plan)), HasSubstr("other rules"));
  EXPECT_EQ(RunDirectory(directory_).ReadRecord().value().starts(), 1);
}

TEST(RatingMatchTest, ALeaseThatExpiresIsHandedOutAgainAndCountsOnce) {
  RatingMatch match(2, 100);
  const absl::Duration term = absl::Seconds(30);
  EXPECT_TRUE(match.Lease(absl::Seconds(1), term).has_value());
  EXPECT_FALSE(match.Lease(absl::Seconds(30), term).has_value());
  EXPECT_TRUE(match.Lease(absl::Seconds(32), term).has_value());
  proto::MatchTally tally = EmptyTally();
  tally.set_draws(2);
  match.Finish(100, tally);
  match.Finish(100, tally);
  EXPECT_TRUE(match.done());
  EXPECT_EQ(GamesIn(match.tally()), 2);
}

TEST(BudgetTest, AResumedOrOpenRunHasScheduleLeft) {
  Budget budget{.time = absl::Hours(1),
                .earlier = absl::Hours(1),
                .open_run_positions = 100};
  EXPECT_NEAR(budget.Progress({}, 0), 0.5, 0.01);
  budget.time = absl::InfiniteDuration();
  EXPECT_EQ(budget.Progress(absl::Hours(9), 300), 0.75);
}

TEST(SettingsTest, ErrorsNameTheNearestKeyOrTheRange) {
  EXPECT_EQ(ReadSettings("", WriteScratchFile("c", "net { width: 128 }"),
                         {"Net.Width = 64"})
                .value()
                .net()
                .width(),
            64);
  EXPECT_THAT(ErrorOf(ReadSettings("", "", {"training.reus=2"})),
              HasSubstr("did you mean 'training.reuse'?"));
  EXPECT_THAT(ErrorOf(ReadSettings("", "", {"width=2"})),
              HasSubstr("did you mean 'net.width'?"));
  EXPECT_THAT(ErrorOf(ReadSettings("", "", {"training.reuse=nan"})),
              HasSubstr("use 0.001 to 1000"));
  EXPECT_THAT(ErrorOf(ReadSettings("", "", {"net.width=wide"})),
              HasSubstr("int32"));
}

TEST(SecurityTest, OnlyLoopbackIsOpenWithoutTlsAndAToken) {
  EXPECT_OK(CheckMayListen("127.0.0.1:0", {}));
  EXPECT_THAT(ErrorOf(CheckMayListen("0.0.0.0:7400", {})),
              HasSubstr("--insecure"));
  EXPECT_THAT(ErrorOf(CheckMayListen("127.0.0.1.example:7400", {})),
              HasSubstr("--insecure"));
  EXPECT_THAT(ErrorOf(CheckMayListen("7400", {})), HasSubstr("HOST:PORT"));
}

TEST(SecurityTest, ATokenCrossesTheNetworkOnlyUnderTls) {
  Security security;
  security.token = "secret";
  EXPECT_OK(CheckMayConnect("localhost:7400", security));
  EXPECT_THAT(ErrorOf(CheckMayConnect("node.invalid:7400", security)),
              HasSubstr("--tls-ca"));
  security.authority = "certificate";
  EXPECT_OK(CheckMayConnect("node.invalid:7400", security));
}

TEST(SecurityTest, AServerNamesAnAddressThatOthersCanDial) {
  EXPECT_EQ(PublicAddress("0.0.0.0:7401", "node:0"), "node:7401");
  EXPECT_EQ(PublicAddress("0.0.0.0:7401", "gateway:80"), "gateway:80");
  EXPECT_EQ(PublicAddress("127.0.0.1:7401", ""), "127.0.0.1:7401");
  EXPECT_THAT(PublicAddress("0.0.0.0:7401", ""),
              testing::Not(HasSubstr("0.0.0.0")));
}

}  // namespace
}  // namespace wildzero
