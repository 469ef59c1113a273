// Damage is told, and an error that may pass destroys nothing.
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "selfplay/worker/spool.h"
#include "tests/support/helpers.h"
#include "trainer/coordinator/ladder.h"
#include "trainer/store/game_store.h"
#include "trainer/store/shard.h"

namespace {
int flock_error = 0;
}  // namespace

// Takes the place of the C library's.
extern "C" int flock(int descriptor, int operation) noexcept {
  if (flock_error == 0)
    return static_cast<int>(syscall(SYS_flock, descriptor, operation));
  errno = flock_error;
  return -1;
}

namespace wildzero {
namespace {

using testing::AllOf;
using testing::Not;
using testing::SizeIs;

proto::UploadRequest Batch(uint64_t id, const std::string& variant = "chess") {
  proto::UploadRequest request;
  request.set_variant(variant);
  request.mutable_batch()->add_games()->set_id(id);
  return request;
}

std::string Bytes(const Path& path) { return ReadFile(path, 1 << 20).value(); }

void Flip(const Path& path, int64_t offset) {
  std::string bytes = Bytes(path);
  bytes[offset] = static_cast<char>(~bytes[offset]);
  ASSERT_OK(WriteFileAtomically(path, bytes));
}

// While it lives, the file can be opened but not read, even by root.
class Unreadable {
 public:
  explicit Unreadable(Path path) : path_(std::move(path)) {
    std::filesystem::rename(path_, aside_);
    std::filesystem::create_directory_symlink(aside_.parent_path(), path_);
  }
  Unreadable(const Unreadable&) = delete;
  Unreadable& operator=(const Unreadable&) = delete;
  ~Unreadable() {
    // What deleted the stand-in would have deleted the file.
    if (Exists(path_)) std::filesystem::rename(aside_, path_);
  }

 private:
  const Path path_;
  const Path aside_ = ScratchDirectory() / "aside";
};

class DamageTest : public testing::Test {
 protected:
  std::string said_;
  Notices notices_{[this](std::string_view text) { said_ += text; }};
  const Path directory_ = ScratchDirectory();
};

TEST_F(DamageTest, OnlyALockThatIsHeldIsCalledInUse) {
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
    flock_error = error;
    const absl::Status status = LockDirectory(directory_).status();
    flock_error = 0;
    EXPECT_THAT(ErrorOf(status),
                AllOf(HasSubstr("cannot lock"), Not(HasSubstr("in use"))));
    EXPECT_FALSE(absl::IsFailedPrecondition(status));
  }
  const File held = LockDirectory(directory_).value();
  EXPECT_THAT(ErrorOf(LockDirectory(directory_)), HasSubstr("in use"));
}

class SpoolTest : public DamageTest {
 protected:
  SpoolTest() {
    for (const int id : {0, 1}) EXPECT_OK(spool_->Add(Batch(id)));
  }
  void Reopen() {
    spool_.reset();
    spool_ = Spool::Open(folder_, notices_).value();
  }
  std::vector<int64_t> Waiting() { return spool_->Peek(chess_, 9).numbers; }

  const Spool::Destination chess_ = {"", "chess"};
  const Path folder_ = directory_ / "spool";
  const Path first_ = folder_ / "000000000000.wzspool";
  std::unique_ptr<Spool> spool_ = Spool::Open(folder_, notices_).value();
};

TEST_F(SpoolTest, KeepsGamesThroughAPassingReadError) {
  {
    const Unreadable outage(first_);
    EXPECT_THAT(Waiting(), ElementsAre(1));
  }
  EXPECT_THAT(Waiting(), ElementsAre(0, 1));
  EXPECT_THAT(said_, HasSubstr("keeping games"));
}

TEST_F(SpoolTest, TellsOfEachDamagedBatch) {
  Flip(first_, 20);
  Reopen();
  Flip(folder_ / "000000000001.wzspool", 20);
  EXPECT_THAT(Waiting(), IsEmpty());
  EXPECT_THAT(said_, AllOf(HasSubstr("0.wzspool"), HasSubstr("1.wzspool")));
}

TEST_F(SpoolTest, WhenFullItAsksForNoMoreAndDropsNothing) {
  const auto room = static_cast<int64_t>(3 * Batch(0).ByteSizeLong());
  EXPECT_TRUE(spool_->HasRoom(chess_, room));
  for (const int id : {2, 3}) ASSERT_OK(spool_->Add(Batch(id)));
  EXPECT_FALSE(spool_->HasRoom(chess_, room));
  EXPECT_TRUE(spool_->HasRoom({"", "atomic"}, room));
  EXPECT_THAT(Waiting(), ElementsAre(0, 1, 2, 3));
  for (const int number : {0, 1}) spool_->Remove(number);
  EXPECT_TRUE(spool_->HasRoom(chess_, room));
}

TEST_F(SpoolTest, MakesItsFolderAgainAndLocksIt) {
  std::filesystem::remove_all(folder_);
  ASSERT_OK(spool_->Add(Batch(2)));
  EXPECT_THAT(Waiting(), ElementsAre(2));
  EXPECT_THAT(said_, AllOf(HasSubstr("was removed"), HasSubstr("have gone")));
  EXPECT_THAT(ErrorOf(Spool::Open(folder_, notices_)), HasSubstr("in use"));
}

TEST_F(SpoolTest, HoldsWhatItCannotWriteAndCountsWhatIsLost) {
  std::filesystem::remove_all(folder_);
  ASSERT_OK(WriteFileAtomically(folder_, "no folder"));
  EXPECT_FALSE(spool_->Add(Batch(2)).ok());
  EXPECT_FALSE(spool_->HasRoom(chess_, 1 << 20));
  EXPECT_THAT(Waiting(), ElementsAre(2));
  EXPECT_THAT(ErrorOf(spool_->Close()), HasSubstr("1 games were neither"));
  RemoveFile(folder_);
  EXPECT_OK(spool_->Close());
  Reopen();
  EXPECT_THAT(Waiting(), ElementsAre(2));
}

class ShardTest : public DamageTest {
 protected:
  ShardTest() {
    const auto store = Open();
    for (const int id : {1, 2, 3}) EXPECT_OK(store->Append(Batch(id).batch()));
  }
  std::unique_ptr<GameStore> Open() const {
    return GameStore::Open(directory_).value();
  }
  std::unique_ptr<GameStore> Rebuild() const {
    RemoveFile(GameStore::CatalogueIn(directory_));
    return Open();
  }

  const Path shard_ = ShardPath(directory_ / "games", 1);
};

TEST_F(ShardTest, ARebuildTellsOfABatchThatItSkips) {
  EXPECT_THAT(Rebuild()->repairs(), IsEmpty());
  Flip(shard_, 20);
  EXPECT_THAT(Rebuild()->repairs(),
              ElementsAre(HasSubstr("000001.wzgames, at byte 0")));
}

TEST_F(ShardTest, ADamagedLastBatchIsToldAndSetAside) {
  Flip(shard_, SizeOf(shard_) - 1);
  const std::string before = Bytes(shard_);
  const auto store = Rebuild();
  EXPECT_THAT(store->repairs(), ElementsAre(HasSubstr("checksum")));
  ASSERT_OK(store->Append(Batch(4).batch()));
  const auto aside = ListDirectory(directory_ / "games", ".damaged");
  ASSERT_THAT(aside, SizeIs(1));
  EXPECT_EQ(Bytes(aside[0]), before.substr(before.size() / 3 * 2));
}

TEST_F(ShardTest, AShortOrMissingShardIsTold) {
  std::filesystem::resize_file(shard_, SizeOf(shard_) / 3);
  EXPECT_THAT(Open()->repairs(), ElementsAre(HasSubstr("has lost games")));
  std::filesystem::rename(shard_, ShardPath(directory_ / "games", 2));
  EXPECT_THAT(Rebuild()->repairs(), ElementsAre(HasSubstr("missing")));
}

TEST_F(ShardTest, AShardThatWasHiddenAtTheStartIsNotOverwritten) {
  const std::string before = Bytes(shard_);
  RemoveFile(shard_);
  const auto store = Open();
  ASSERT_OK(WriteFileAtomically(shard_, before));
  EXPECT_THAT(ErrorOf(store->Append(Batch(4).batch())),
              HasSubstr("not indexed"));
  EXPECT_EQ(Open()->counts().games(), 3);
}

TEST_F(ShardTest, AReadErrorIsNotTakenForDamage) {
  const auto store = Open();
  RemoveFile(shard_);
  std::filesystem::create_symlink(shard_, shard_);
  EXPECT_THAT(
      ErrorOf(store->ReadNewest([](const proto::GameBatch&) { return true; })),
      HasSubstr("cannot open"));
}

TEST_F(DamageTest, ANetIsForgottenOnlyIfDamagedAndNeverSilently) {
  const RunDirectory run(directory_);
  proto::VariantRecord record;
  record.mutable_variant()->set_name("chess");
  Ladder ladder(run, record);
  for (const char* net : {"first", "second"})
    ASSERT_OK(ladder.Keep(net, 1, false));
  {
    const Unreadable outage(run.NetFile("chess", 2));
    EXPECT_FALSE(ladder.ForgetDamagedNets(notices_).ok());
  }
  EXPECT_EQ(record.nets_size(), 2);
  Flip(run.NetFile("chess", 2), 0);
  EXPECT_OK(ladder.ForgetDamagedNets(notices_));
  EXPECT_EQ(record.nets_size(), 1);
  EXPECT_EQ(record.best(), 1);
  EXPECT_THAT(said_, HasSubstr("chess-0002.wznet is damaged"));
}

}  // namespace
}  // namespace wildzero
