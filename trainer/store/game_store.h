// A trainer's games: shards, which are the truth, and a catalogue that indexes
// them and is rebuilt from them when it is lost.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "proto/game.pb.h"
#include "proto/run.pb.h"
#include "trainer/store/database.h"

namespace wildzero {

// For one thread at a time, in the process that has locked the directory.
class GameStore {
 public:
  // Indexes what the catalogue lacks, and cuts off a half-written last batch.
  static absl::StatusOr<std::unique_ptr<GameStore>> Open(const Path& directory);

  // The counts of games and steps, without a lock, from any process.
  static absl::StatusOr<proto::TrainingCounts> ReadCounts(
      const Path& directory);

  absl::StatusOr<bool> HasGame(uint64_t id);
  // The games must be new. They are synced when this returns.
  absl::Status Append(const proto::GameBatch& batch);

  // Visits the newest batches that hold `positions` positions, oldest first.
  // Returns how many of them could not be read.
  absl::StatusOr<int> ReadNewest(
      int64_t positions,
      absl::FunctionRef<void(const proto::GameBatch&)> visit);

  // The nets that games may have been played with.
  absl::Status AddNet(std::string_view hash);
  absl::StatusOr<bool> HasNet(std::string_view hash);

  absl::Status SetSteps(int64_t steps);
  // Of games, positions and capped games.
  const proto::TrainingCounts& counts() const { return counts_; }

 private:
  GameStore(const Path& directory, Database catalogue);
  static absl::StatusOr<std::unique_ptr<GameStore>> TryOpen(
      const Path& directory);

  absl::Status CatchUp();
  absl::Status IndexShard(int64_t number, int64_t offset);
  absl::Status Index(const proto::GameBatch& batch, int64_t bytes);
  absl::Status OpenShard();

  const Path shards_;
  Database catalogue_;
  proto::TrainingCounts counts_;
  // Where the next batch goes.
  int64_t shard_number_ = 1;
  int64_t shard_bytes_ = 0;
  std::optional<File> shard_;
};

}  // namespace wildzero
