#include "trainer/store/game_store.h"

#include <fcntl.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "engine/util/status.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

constexpr int64_t kListingsAtOnce = 256;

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

// As opposed to an error of reading, which may pass. A listed batch had our
// format version when it was written.
bool IsDamage(const absl::Status& status) {
  return absl::IsDataLoss(status) || absl::IsNotFound(status) ||
         absl::IsFailedPrecondition(status);
}

void SetTotals(const Database::Row& row, proto::TrainingCounts& counts) {
  counts.set_games(row[0]);
  counts.set_positions(row[1]);
  counts.set_capped_games(row[2]);
}

absl::StatusOr<proto::TrainingCounts> QueryCounts(Database& catalogue) {
  proto::TrainingCounts counts;
  ASSIGN_OR_RETURN(
      const auto totals,
      catalogue.Query("SELECT games, positions, capped FROM batches"
                      " ORDER BY id DESC LIMIT 1"));
  for (const Database::Row& row : totals) SetTotals(row, counts);
  ASSIGN_OR_RETURN(
      const auto steps,
      catalogue.Query("SELECT value FROM counters WHERE name = 'steps'"));
  for (const Database::Row& row : steps) counts.set_steps(row[0]);
  return counts;
}

}  // namespace

GameStore::GameStore(const Path& directory, proto::StorageConfig config,
                     proto::PrunedGames pruned)
    : shards_(ShardsIn(directory)),
      config_(std::move(config)),
      pruned_(std::move(pruned)) {}

absl::StatusOr<std::unique_ptr<GameStore>> GameStore::Open(
    const Path& directory, const proto::StorageConfig& config) {
  RETURN_IF_ERROR(MakeDirectories(ShardsIn(directory)));
  ASSIGN_OR_RETURN(proto::PrunedGames pruned, ReadPruned(ShardsIn(directory)));
  std::unique_ptr<GameStore> store(
      new GameStore(directory, config, std::move(pruned)));
  absl::Status status = store->OpenCatalogue(CatalogueIn(directory));
  if (absl::IsDataLoss(status)) {
    store->repairs_ = {
        absl::StrCat(status.message(), "; rebuilding the catalogue")};
    store->catalogue_ = {};
    RemoveFile(CatalogueIn(directory));
    RemoveFile(CatalogueIn(directory) += "-journal");
    status = store->OpenCatalogue(CatalogueIn(directory));
  }
  RETURN_IF_ERROR(status);
  return store;
}

absl::Status GameStore::OpenCatalogue(const Path& path) {
  ASSIGN_OR_RETURN(catalogue_, Database::Open(path, false));
  for (const char* statement : kSchema)
    RETURN_IF_ERROR(catalogue_.Run(statement));
  ASSIGN_OR_RETURN(counts_, QueryCounts(catalogue_));
  if (counts_.games() == 0) counts_.MergeFrom(pruned_.counts());
  return catalogue_.Transact([&] { return CatchUp(); });
}

absl::StatusOr<std::vector<GameStore::Listing>> GameStore::ReadListings(
    const Path& directory) {
  ASSIGN_OR_RETURN(Database catalogue,
                   Database::Open(CatalogueIn(directory), true));
  ASSIGN_OR_RETURN(
      const auto faults,
      catalogue.Query(
          "SELECT 1 FROM pragma_quick_check WHERE quick_check != 'ok'"));
  if (!faults.empty())
    return absl::DataLossError(CatalogueIn(directory).string() + " is damaged");
  ASSIGN_OR_RETURN(const auto rows,
                   catalogue.Query("SELECT shard, start, bytes, games, "
                                   "positions FROM batches ORDER BY id"));
  std::vector<Listing> listings;
  listings.reserve(rows.size());
  for (const Database::Row& row : rows)
    listings.push_back({row[0], row[1], row[2], row[3], row[4]});
  return listings;
}

absl::StatusOr<proto::TrainingCounts> GameStore::ReadCounts(
    const Path& directory) {
  ASSIGN_OR_RETURN(Database catalogue,
                   Database::Open(CatalogueIn(directory), true));
  return QueryCounts(catalogue);
}

absl::StatusOr<proto::GameBatch> GameStore::ReadBatchOf(const Path& directory,
                                                        int64_t game,
                                                        int64_t& first) {
  ASSIGN_OR_RETURN(Database catalogue,
                   Database::Open(CatalogueIn(directory), true));
  ASSIGN_OR_RETURN(
      const auto rows,
      catalogue.Query("SELECT shard, start, games FROM batches WHERE "
                      "games >= ? ORDER BY id LIMIT 1",
                      {game}));
  const absl::Status missing =
      absl::NotFoundError(absl::StrCat("game ", game, " is not stored"));
  if (rows.empty()) return missing;
  ASSIGN_OR_RETURN(
      StoredBatch stored,
      ReadBatch(ShardPath(ShardsIn(directory), rows[0][0]), rows[0][1]));
  first = rows[0][2] - stored.batch.games_size() + 1;
  if (game < first) return missing;
  return std::move(stored.batch);
}

absl::Status GameStore::CatchUp() {
  ASSIGN_OR_RETURN(const auto last,
                   catalogue_.Query("SELECT shard, start + bytes FROM batches"
                                    " ORDER BY id DESC LIMIT 1"));
  const int64_t indexed_shard =
      last.empty() ? pruned_.first_shard() : last[0][0];
  const int64_t indexed_bytes = last.empty() ? 0 : last[0][1];
  if (SizeOf(ShardPath(shards_, indexed_shard)) < indexed_bytes) {
    return absl::DataLossError(ShardPath(shards_, indexed_shard).string() +
                               " has lost games that were stored in it");
  }
  shard_number_ = indexed_shard;
  shard_bytes_ = indexed_bytes;
  for (const int64_t number : ListShards(shards_)) {
    if (number < indexed_shard) continue;
    if (number > shard_number_ + 1 ||
        (number > shard_number_ &&
         !Exists(ShardPath(shards_, shard_number_)))) {
      repairs_.push_back("games are missing before " +
                         ShardPath(shards_, number).string());
    }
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
  may_cut_tail_ = false;
  for (const int64_t size = SizeOf(path); shard_bytes_ < size;) {
    const absl::StatusOr<StoredBatch> stored = ReadBatch(path, shard_bytes_);
    if (stored.ok()) {
      RETURN_IF_ERROR(Index(stored->batch, stored->bytes));
      continue;
    }
    if (!absl::IsDataLoss(stored.status())) return stored.status();
    ASSIGN_OR_RETURN(const int64_t next, FindBatch(path, shard_bytes_ + 1));
    if (next < 0) return SetTailAside(path, stored.status());
    repairs_.push_back(
        absl::StrCat("skipped ", next - shard_bytes_,
                     " bytes of games: ", stored.status().message()));
    shard_bytes_ = next;
  }
  return absl::OkStatus();
}

// A write that a crash cut short looks like a batch that was damaged later.
absl::Status GameStore::SetTailAside(const Path& shard,
                                     const absl::Status& damage) {
  const Path copy = absl::StrCat(shard.string(), "-", shard_bytes_, ".damaged");
  RETURN_IF_ERROR(CopyTail(shard, shard_bytes_, copy));
  repairs_.push_back(absl::StrCat("set the shard's last bytes aside as ",
                                  copy.string(), ": ", damage.message()));
  may_cut_tail_ = true;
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

absl::Status GameStore::OpenShard() {
  const Path path = ShardPath(shards_, shard_number_);
  ASSIGN_OR_RETURN(File file, File::Open(path, O_RDWR | O_CREAT));
  RETURN_IF_ERROR(file.Seek(shard_bytes_));
  ASSIGN_OR_RETURN(const std::string tail, file.Read(1));
  // A passing error may have hidden the shard from Open().
  if (!tail.empty() && !may_cut_tail_) {
    return absl::FailedPreconditionError(
        path.string() + " holds games that were not indexed; start again");
  }
  RETURN_IF_ERROR(file.Truncate(shard_bytes_));
  RETURN_IF_ERROR(file.Seek(shard_bytes_));
  RETURN_IF_ERROR(SyncDirectory(shards_));
  shard_ = std::move(file);
  may_cut_tail_ = false;
  return absl::OkStatus();
}

absl::Status GameStore::Append(const proto::GameBatch& batch) {
  if (!shard_.has_value()) RETURN_IF_ERROR(OpenShard());
  if (shard_bytes_ >= int64_t{config_.shard_megabytes()} << 20) {
    shard_.reset();
    ++shard_number_;
    shard_bytes_ = 0;
    RETURN_IF_ERROR(OpenShard());
  }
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
    may_cut_tail_ = true;
    shard_->Truncate(shard_bytes_).IgnoreError();  // OpenShard() tries again.
    shard_.reset();
  }
  // The games are safe either way, and the next shard tries again.
  if (status.ok() && bytes_before == 0) Prune().IgnoreError();
  return status;
}

// Leaves room for the shard that has just begun. The note comes first, so that
// the counts outlast a lost catalogue.
absl::Status GameStore::Prune() {
  if (config_.games_megabytes() == 0) return absl::OkStatus();
  int64_t room = int64_t{config_.games_megabytes() - config_.shard_megabytes()}
                 << 20;
  int64_t first = shard_number_;
  for (; first > pruned_.first_shard(); --first) {
    room -= SizeOf(ShardPath(shards_, first - 1));
    if (room < 0) break;
  }
  ASSIGN_OR_RETURN(
      const auto totals,
      catalogue_.Query("SELECT games, positions, capped FROM batches WHERE "
                       "shard < ? ORDER BY id DESC LIMIT 1",
                       {first}));
  if (totals.empty()) return absl::OkStatus();
  proto::PrunedGames pruned;
  pruned.set_first_shard(first);
  SetTotals(totals[0], *pruned.mutable_counts());
  RETURN_IF_ERROR(NotePruned(shards_, pruned));
  pruned_ = pruned;
  for (const int64_t number : ListShards(shards_)) {
    if (number < first) RemoveFile(ShardPath(shards_, number));
  }
  return catalogue_.Run("DELETE FROM batches WHERE shard < ?", {first});
}

absl::StatusOr<bool> GameStore::HasGame(uint64_t id) {
  ASSIGN_OR_RETURN(const auto rows,
                   catalogue_.Query("SELECT 1 FROM games WHERE id = ?",
                                    {static_cast<int64_t>(id)}));
  return !rows.empty();
}

absl::StatusOr<int> GameStore::ReadNewest(
    absl::FunctionRef<bool(const proto::GameBatch&)> visit) {
  int unreadable = 0;
  for (int64_t before = std::numeric_limits<int64_t>::max();;) {
    ASSIGN_OR_RETURN(
        const auto rows,
        catalogue_.Query("SELECT id, shard, start FROM batches WHERE id < ? "
                         "AND shard >= ? ORDER BY id DESC LIMIT ?",
                         {before, pruned_.first_shard(), kListingsAtOnce}));
    if (rows.empty()) return unreadable;
    for (const Database::Row& row : rows) {
      const absl::StatusOr<StoredBatch> stored =
          ReadBatch(ShardPath(shards_, row[1]), row[2]);
      if (stored.ok() && !visit(stored->batch)) return unreadable;
      if (stored.ok()) continue;
      if (!IsDamage(stored.status())) return stored.status();
      ++unreadable;
    }
    before = rows.back()[0];
  }
}

absl::StatusOr<proto::GameBatch> GameStore::ReadRandom(int64_t positions,
                                                       Random& random) {
  ASSIGN_OR_RETURN(
      const auto range,
      catalogue_.Query("SELECT id, (SELECT max(id) FROM batches) FROM batches "
                       "WHERE positions > ? ORDER BY positions LIMIT 1",
                       {counts_.positions() - positions}));
  if (range.empty()) return absl::NotFoundError("no games are stored");
  ASSIGN_OR_RETURN(
      const auto rows,
      catalogue_.Query(
          "SELECT shard, start FROM batches WHERE id >= ? ORDER BY id LIMIT 1",
          {absl::Uniform(absl::IntervalClosed, random, range[0][0],
                         range[0][1])}));
  ASSIGN_OR_RETURN(StoredBatch stored,
                   ReadBatch(ShardPath(shards_, rows[0][0]), rows[0][1]));
  return std::move(stored.batch);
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
