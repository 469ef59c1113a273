// A trainer's games: shards, which are the truth, and a catalogue that indexes
// them and is rebuilt from them when it is lost.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "engine/util/random.h"
#include "proto/config.pb.h"
#include "proto/game.pb.h"
#include "proto/run.pb.h"
#include "trainer/store/database.h"

namespace wildzero {

// For one thread at a time, in the process that has locked the directory.
class GameStore {
 public:
  // A batch as the catalogue lists it, with the totals up to and including it.
  struct Listing {
    int64_t shard;
    int64_t start;
    int64_t bytes;
    int64_t games;
    int64_t positions;
  };

  static Path ShardsIn(const Path& directory) { return directory / "games"; }
  static Path CatalogueIn(const Path& directory) {
    return directory / "catalogue.sqlite";
  }

  // Indexes what the catalogue lacks. It steps over damage, and moves a
  // half-written or damaged last batch to a file of its own.
  static absl::StatusOr<std::unique_ptr<GameStore>> Open(
      const Path& directory, const proto::StorageConfig& config = {});

  // The counts of games and steps, without a lock, from any process.
  static absl::StatusOr<proto::TrainingCounts> ReadCounts(
      const Path& directory);

  // Likewise all batches, in order. DataLoss if the catalogue is damaged.
  static absl::StatusOr<std::vector<Listing>> ReadListings(
      const Path& directory);

  // Likewise the batch that holds a game, counting from 1. NotFound if it is
  // yet to come or has been pruned. `first` gets its own first game's number.
  static absl::StatusOr<proto::GameBatch> ReadBatchOf(const Path& directory,
                                                      int64_t game,
                                                      int64_t& first);

  // What Open() found amiss, for the user.
  const std::vector<std::string>& repairs() const { return repairs_; }

  absl::StatusOr<bool> HasGame(uint64_t id);
  // The games must be new. They are synced when this returns.
  absl::Status Append(const proto::GameBatch& batch);

  // Visits batches from the newest back, while `visit` returns true. Returns
  // how many are damaged or gone.
  absl::StatusOr<int> ReadNewest(
      absl::FunctionRef<bool(const proto::GameBatch&)> visit);

  // One of the batches that hold the newest `positions`, each with equal odds.
  absl::StatusOr<proto::GameBatch> ReadRandom(int64_t positions,
                                              Random& random);

  // The nets that games may have been played with.
  absl::Status AddNet(std::string_view hash);
  absl::StatusOr<bool> HasNet(std::string_view hash);

  absl::Status SetSteps(int64_t steps);
  // Of games, positions and capped games.
  const proto::TrainingCounts& counts() const { return counts_; }

 private:
  GameStore(const Path& directory, proto::StorageConfig config,
            proto::PrunedGames pruned);

  absl::Status OpenCatalogue(const Path& path);
  absl::Status Prune();
  absl::Status CatchUp();
  absl::Status IndexShard(int64_t number, int64_t offset);
  absl::Status SetTailAside(const Path& shard, const absl::Status& damage);
  absl::Status Index(const proto::GameBatch& batch, int64_t bytes);
  absl::Status OpenShard();

  const Path shards_;
  const proto::StorageConfig config_;
  proto::PrunedGames pruned_;
  Database catalogue_;
  proto::TrainingCounts counts_;
  // Where the next batch goes.
  int64_t shard_number_ = 1;
  int64_t shard_bytes_ = 0;
  // Whether what lies past that is known to be no acknowledged game.
  bool may_cut_tail_ = false;
  std::optional<File> shard_;
  std::vector<std::string> repairs_;
};

}  // namespace wildzero
