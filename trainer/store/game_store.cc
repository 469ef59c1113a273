#include "trainer/store/game_store.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/util/status.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

constexpr int64_t kShardBytes = 64 << 20;

// The catalogue is not synced, since it can be rebuilt. It uses a rollback
// journal, since WAL is unsafe on a network filesystem. Each row of `batches`
// holds the totals up to and including it.
constexpr std::array kSchema = {
    "PRAGMA synchronous = OFF",
    "PRAGMA journal_mode = TRUNCATE",
    "CREATE TABLE IF NOT EXISTS batches (id INTEGER PRIMARY KEY, shard INTEGER,"
    " start INTEGER, bytes INTEGER, games INTEGER, positions INTEGER, capped "
    "INTEGER)",
    "CREATE INDEX IF NOT EXISTS batches_by_positions ON batches (positions)",
    "CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY)",
    "CREATE TABLE IF NOT EXISTS nets (hash TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE IF NOT EXISTS counters (name TEXT PRIMARY KEY, value "
    "INTEGER)",
};

Path CataloguePath(const Path& directory) {
  return directory / "catalogue.sqlite";
}

absl::StatusOr<proto::TrainingCounts> QueryCounts(Database& catalogue) {
  proto::TrainingCounts counts;
  ASSIGN_OR_RETURN(
      const auto totals,
      catalogue.Query("SELECT games, positions, capped FROM batches"
                      " ORDER BY id DESC LIMIT 1"));
  for (const Database::Row& row : totals) {
    counts.set_games(row[0]);
    counts.set_positions(row[1]);
    counts.set_capped_games(row[2]);
  }
  ASSIGN_OR_RETURN(
      const auto steps,
      catalogue.Query("SELECT value FROM counters WHERE name = 'steps'"));
  for (const Database::Row& row : steps) counts.set_steps(row[0]);
  return counts;
}

int64_t SizeOf(const Path& path) {
  std::error_code missing;
  const auto size =
      static_cast<int64_t>(std::filesystem::file_size(path, missing));
  return missing ? 0 : size;
}

}  // namespace

GameStore::GameStore(const Path& directory, Database catalogue)
    : shards_(directory / "games"), catalogue_(std::move(catalogue)) {}

absl::StatusOr<std::unique_ptr<GameStore>> GameStore::Open(
    const Path& directory) {
  RETURN_IF_ERROR(MakeDirectories(directory / "games"));
  absl::StatusOr<std::unique_ptr<GameStore>> store = TryOpen(directory);
  if (!absl::IsDataLoss(store.status())) return store;
  RemoveFile(CataloguePath(directory));
  RemoveFile(CataloguePath(directory) += "-journal");
  return TryOpen(directory);
}

absl::StatusOr<std::unique_ptr<GameStore>> GameStore::TryOpen(
    const Path& directory) {
  ASSIGN_OR_RETURN(Database catalogue,
                   Database::Open(CataloguePath(directory), false));
  for (const char* statement : kSchema)
    RETURN_IF_ERROR(catalogue.Run(statement));
  std::unique_ptr<GameStore> store(
      new GameStore(directory, std::move(catalogue)));
  ASSIGN_OR_RETURN(store->counts_, QueryCounts(store->catalogue_));
  RETURN_IF_ERROR(store->catalogue_.Transact([&] { return store->CatchUp(); }));
  return store;
}

absl::StatusOr<proto::TrainingCounts> GameStore::ReadCounts(
    const Path& directory) {
  ASSIGN_OR_RETURN(Database catalogue,
                   Database::Open(CataloguePath(directory), true));
  return QueryCounts(catalogue);
}

absl::Status GameStore::CatchUp() {
  ASSIGN_OR_RETURN(const auto last,
                   catalogue_.Query("SELECT shard, start + bytes FROM batches"
                                    " ORDER BY id DESC LIMIT 1"));
  const int64_t indexed_shard = last.empty() ? 1 : last[0][0];
  const int64_t indexed_bytes = last.empty() ? 0 : last[0][1];
  if (SizeOf(ShardPath(shards_, indexed_shard)) < indexed_bytes) {
    return absl::DataLossError(
        "the catalogue lists games that the shards lack");
  }
  const std::vector<int64_t> numbers = ListShards(shards_);
  for (const int64_t number : numbers) {
    if (number < indexed_shard) continue;
    RETURN_IF_ERROR(
        IndexShard(number, number == indexed_shard ? indexed_bytes : 0));
  }
  return absl::OkStatus();
}

// Steps over damage. Leaves the next batch to go after the last sound one.
absl::Status GameStore::IndexShard(int64_t number, int64_t offset) {
  const Path path = ShardPath(shards_, number);
  shard_number_ = number;
  shard_bytes_ = offset;
  for (const int64_t size = SizeOf(path); shard_bytes_ < size;) {
    const absl::StatusOr<StoredBatch> stored = ReadBatch(path, shard_bytes_);
    if (stored.ok()) {
      RETURN_IF_ERROR(Index(stored->batch, stored->bytes));
      continue;
    }
    if (!absl::IsDataLoss(stored.status())) return stored.status();
    ASSIGN_OR_RETURN(const int64_t next, FindBatch(path, shard_bytes_ + 1));
    if (next < 0) break;
    shard_bytes_ = next;
  }
  return absl::OkStatus();
}

absl::Status GameStore::Index(const proto::GameBatch& batch, int64_t bytes) {
  std::string_view last_net;
  for (const proto::GameRecord& game : batch.games()) {
    RETURN_IF_ERROR(catalogue_.Run("INSERT OR IGNORE INTO games VALUES (?)",
                                   {static_cast<int64_t>(game.id())}));
    if (std::exchange(last_net, game.net()) != game.net())
      RETURN_IF_ERROR(AddNet(game.net()));
    counts_.set_games(counts_.games() + 1);
    counts_.set_positions(counts_.positions() + game.values_size());
    counts_.set_capped_games(counts_.capped_games() + (game.capped() ? 1 : 0));
  }
  return catalogue_.Run(
      "INSERT INTO batches VALUES (NULL, ?, ?, ?, ?, ?, ?)",
      {shard_number_, std::exchange(shard_bytes_, shard_bytes_ + bytes), bytes,
       counts_.games(), counts_.positions(), counts_.capped_games()});
}

// Whatever lies past `shard_bytes_` was never acknowledged.
absl::Status GameStore::OpenShard() {
  ASSIGN_OR_RETURN(File file, File::Open(ShardPath(shards_, shard_number_),
                                         O_WRONLY | O_CREAT));
  RETURN_IF_ERROR(file.Truncate(shard_bytes_));
  RETURN_IF_ERROR(file.Seek(shard_bytes_));
  RETURN_IF_ERROR(SyncDirectory(shards_));
  shard_ = std::move(file);
  return absl::OkStatus();
}

absl::Status GameStore::Append(const proto::GameBatch& batch) {
  if (shard_.has_value() && shard_bytes_ >= kShardBytes) {
    shard_.reset();
    ++shard_number_;
    shard_bytes_ = 0;
  }
  if (!shard_.has_value()) RETURN_IF_ERROR(OpenShard());
  const std::string bytes = PackBatch(batch);
  const proto::TrainingCounts counts_before = counts_;
  const int64_t bytes_before = shard_bytes_;
  absl::Status status = catalogue_.Transact([&] {
    RETURN_IF_ERROR(shard_->Write(bytes));
    RETURN_IF_ERROR(shard_->Sync());
    return Index(batch, std::ssize(bytes));
  });
  if (!status.ok()) {
    counts_ = counts_before;
    shard_bytes_ = bytes_before;
    shard_.reset();
  }
  return status;
}

absl::StatusOr<bool> GameStore::HasGame(uint64_t id) {
  ASSIGN_OR_RETURN(const auto rows,
                   catalogue_.Query("SELECT 1 FROM games WHERE id = ?",
                                    {static_cast<int64_t>(id)}));
  return !rows.empty();
}

absl::StatusOr<int> GameStore::ReadNewest(
    int64_t positions, absl::FunctionRef<void(const proto::GameBatch&)> visit) {
  ASSIGN_OR_RETURN(
      const auto rows,
      catalogue_.Query("SELECT shard, start FROM batches WHERE positions > ?"
                       " ORDER BY positions",
                       {counts_.positions() - positions}));
  int unreadable = 0;
  for (const Database::Row& row : rows) {
    const absl::StatusOr<StoredBatch> stored =
        ReadBatch(ShardPath(shards_, row[0]), row[1]);
    if (stored.ok()) {
      visit(stored->batch);
    } else {
      ++unreadable;
    }
  }
  return unreadable;
}

absl::Status GameStore::AddNet(std::string_view hash) {
  return catalogue_.Run("INSERT OR IGNORE INTO nets VALUES (?)", {hash});
}

absl::StatusOr<bool> GameStore::HasNet(std::string_view hash) {
  ASSIGN_OR_RETURN(
      const auto rows,
      catalogue_.Query("SELECT 1 FROM nets WHERE hash = ?", {hash}));
  return !rows.empty();
}

absl::Status GameStore::SetSteps(int64_t steps) {
  return catalogue_.Run("INSERT OR REPLACE INTO counters VALUES ('steps', ?)",
                        {steps});
}

}  // namespace wildzero
