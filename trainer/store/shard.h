// Shards: files of compressed batches of games, which only ever grow.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/util/file.h"
#include "proto/game.pb.h"
#include "proto/run.pb.h"

namespace wildzero {

Path ShardPath(const Path& directory, int64_t number);
// The numbers of the shards in `directory`, in order.
std::vector<int64_t> ListShards(const Path& directory);

// 0 if there is no such file.
int64_t SizeOf(const Path& shard);

// What has been deleted from `directory`, which is nothing unless it was noted.
absl::StatusOr<proto::PrunedGames> ReadPruned(const Path& directory);
absl::Status NotePruned(const Path& directory,
                        const proto::PrunedGames& pruned);

// The bytes to append to a shard.
std::string PackBatch(const proto::GameBatch& batch);

struct StoredBatch {
  proto::GameBatch batch;
  int64_t bytes = 0;  // In the shard.
};

// DataLoss if what starts at `offset` is not a whole, sound batch.
absl::StatusOr<StoredBatch> ReadBatch(const Path& shard, int64_t offset);

// The offset of the first sound batch from `offset` on, or -1.
absl::StatusOr<int64_t> FindBatch(const Path& shard, int64_t offset);

// Writes the bytes from `offset` on to the file `copy`.
absl::Status CopyTail(const Path& shard, int64_t offset, const Path& copy);

}  // namespace wildzero
