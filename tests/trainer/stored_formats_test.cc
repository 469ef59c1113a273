// Games that were stored in each version of their formats.
#include "engine/util/checksum.h"
#include "selfplay/worker/spool.h"
#include "tests/support/helpers.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

// A random opening has no policy targets.
void ExpectLegal(const proto::GameRecord& record) {
  Playthrough play =
      Play(Load("tests/data/formats/tiny.textproto"), record.start_fen());
  auto target = record.policy_actions().begin();
  for (int ply = 0; ply < record.actions_size(); ++ply) {
    const ActionList legal = play.game().Legal();
    const int choice = ply - record.opening_actions();
    for (uint32_t i = 0; choice >= 0 && i < record.policy_sizes(choice); ++i)
      ASSERT_TRUE(legal.contains(Action(*target++)));
    ASSERT_TRUE(legal.contains(Action(record.actions(ply))));
    play.Apply(Action(record.actions(ply)));
  }
  EXPECT_EQ(target, record.policy_actions().end());
}

TEST(StoredFormatsTest, EveryMoveAndTargetOfEachShardIsLegal) {
  const Path formats = "tests/data/formats";
  for (const Path& shard : {ShardPath(formats / "run-1/trainers/tiny/games", 1),
                            ShardPath(formats / "games-2", 1)}) {
    ASSERT_GT(SizeOf(shard), 0);
    for (int64_t offset = 0; offset < SizeOf(shard);) {
      const StoredBatch stored = ReadBatch(shard, offset).value();
      for (const proto::GameRecord& game : stored.batch.games())
        ExpectLegal(game);
      offset += stored.bytes;
    }
  }
}

TEST(StoredFormatsTest, ASpoolOfEachVersionDeliversTodaysActions) {
  constexpr Action kE4(Action::kQuiet, 0, 12, 28);
  for (const auto& [version, bits] :
       {std::pair(1U, 28U | 12U << 7), std::pair(2U, 28U | 12U << 8)}) {
    proto::UploadRequest upload;
    upload.set_variant("chess");
    proto::GameRecord& stored = *upload.mutable_batch()->add_games();
    stored.add_actions(bits);
    stored.add_policy_actions(bits);
    const Path folder = ScratchDirectory();
    ASSERT_OK(WriteFileAtomically(
        folder / "000000000000.wzspool",
        Envelope{"WZSP", version, ""}.Seal(upload.SerializeAsString())));

    Notices notices;
    const Spool::Parcel parcel =
        Spool::Open(folder, notices).value()->Peek({"", "chess"}, 1);
    const proto::GameRecord& game = parcel.batches.at(0).batch().games(0);
    EXPECT_THAT(game.actions(), ElementsAre(kE4.bits()));
    EXPECT_THAT(game.policy_actions(), ElementsAre(kE4.bits()));
  }
}

}  // namespace
}  // namespace wildzero
