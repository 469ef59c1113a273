#include "trainer/verify.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <utility>

#include "engine/util/checksum.h"
#include "engine/util/status.h"
#include "engine/util/threads.h"
#include "engine/variants/variant_compiler.h"
#include "trainer/learner/samples.h"
#include "trainer/store/checkpoints.h"
#include "trainer/store/game_store.h"
#include "trainer/store/shard.h"

namespace wildzero {
namespace {

using Listings = std::vector<GameStore::Listing>;

// One shard as it is on the disk.
struct ShardScan {
  struct Batch {
    int64_t bytes;
    int64_t games;
    int64_t positions;
  };

  std::map<int64_t, Batch> batches;  // The sound ones, by their offsets.
  std::vector<uint64_t> ids;
  std::vector<std::string> damage;
  int64_t tail = -1;  // Where bytes begin that no sound batch follows.
};

void ScanBatch(const Variant& variant, const Path& path, int64_t offset,
               const StoredBatch& stored, ShardScan& scan) {
  ShardScan::Batch& batch =
      scan.batches[offset] = {stored.bytes, stored.batch.games_size(), 0};
  for (const proto::GameRecord& game : stored.batch.games()) {
    batch.positions += game.values_size();
    scan.ids.push_back(game.id());
    const absl::Status sound =
        DecodeGame(variant, Encoder(), game, {}).status();
    if (!sound.ok())
      scan.damage.push_back(absl::StrCat(path.string(), ": game ", game.id(),
                                         ": ", sound.message()));
  }
}

ShardScan ScanShard(const Variant& variant, const Path& path) {
  ShardScan scan;
  for (int64_t offset = 0, size = SizeOf(path); offset < size;) {
    const absl::StatusOr<StoredBatch> stored = ReadBatch(path, offset);
    if (stored.ok()) {
      ScanBatch(variant, path, offset, *stored, scan);
      offset += stored->bytes;
      continue;
    }
    // A batch that was being written may be whole by now.
    const int64_t next = FindBatch(path, offset).value_or(-1);
    if (next < 0) {
      scan.tail = offset;
      break;
    }
    if (next > offset) scan.damage.emplace_back(stored.status().message());
    offset = next;
  }
  return scan;
}

// Checks one trainer's directory.
class TrainerCheck {
 public:
  TrainerCheck(const Path& directory, int threads, Verification& result)
      : directory_(directory),
        shards_(GameStore::ShardsIn(directory)),
        threads_(threads),
        result_(result) {}

  // `run` is empty if the coordinator's part is elsewhere.
  absl::Status Check(const proto::RunRecord& run) {
    ASSIGN_OR_RETURN(const proto::TrainerRecord record,
                     ReadTrainerRecord(directory_));
    ASSIGN_OR_RETURN(const VariantPtr variant,
                     In(directory_.string(), CompileVariant(record.variant())));
    if (run.has_id() && run.id() != record.run_id())
      return BadInput(directory_.string(), " belongs to another run");
    CheckCheckpoints();
    // The catalogue comes first: a live trainer's shards are never behind it.
    const Listings listings = ReadCatalogue();
    ScanShards(*variant);
    ASSIGN_OR_RETURN(const proto::PrunedGames pruned, ReadPruned(shards_));
    const int64_t games = CheckShards(pruned);
    CheckListings(listings, pruned);
    for (const proto::VariantRecord& known : run.variants()) {
      if (known.variant().name() != variant->name() ||
          known.counts().games() <= games)
        continue;
      Damage(shards_.string(), " accounts for ", games, " games, but ",
             known.counts().games(), " were acknowledged");
    }
    return absl::OkStatus();
  }

 private:
  template <typename... Pieces>
  void Damage(const Pieces&... pieces) {
    result_.damage.push_back(absl::StrCat(pieces...));
  }

  void CheckCheckpoints() {
    const std::vector<Path> paths = ListCheckpoints(directory_);
    for (const Path& path : paths) {
      const absl::Status status = ReadCheckpoint(path).status();
      ++result_.checkpoints;
      if (!status.ok() && Exists(path)) Damage(status.message());
    }
    if (paths.empty() && !ListShards(shards_).empty())
      Damage(directory_.string(), " has lost its checkpoints");
  }

  Listings ReadCatalogue() {
    const Path path = GameStore::CatalogueIn(directory_);
    absl::StatusOr<Listings> listings = GameStore::ReadListings(directory_);
    if (listings.ok()) return *std::move(listings);
    if (absl::IsDataLoss(listings.status())) {
      Damage(listings.status().message(),
             "; delete it, and the trainer will rebuild it");
    } else {
      result_.notes.push_back(path.string() +
                              " is missing or unreadable, so the shards were "
                              "checked alone; the trainer rebuilds it");
    }
    return {};
  }

  void ScanShards(const Variant& variant) {
    const std::vector<int64_t> numbers = ListShards(shards_);
    std::vector<ShardScan> scans(numbers.size());
    std::atomic<size_t> next = 0;
    RunOnThreads(threads_, [&](int /*thread*/) {
      for (size_t i = next++; i < numbers.size(); i = next++)
        scans[i] = ScanShard(variant, ShardPath(shards_, numbers[i]));
    });
    for (size_t i = 0; i < numbers.size(); ++i)
      scans_[numbers[i]] = std::move(scans[i]);
  }

  // Returns the games that are stored or were pruned.
  int64_t CheckShards(const proto::PrunedGames& pruned) {
    int64_t games = pruned.counts().games();
    const int64_t last = scans_.empty() ? 0 : scans_.rbegin()->first;
    int64_t expected = pruned.first_shard();
    for (const auto& [number, scan] : scans_) {
      if (number < pruned.first_shard()) continue;
      const std::string path = ShardPath(shards_, number).string();
      if (number != expected)
        Damage(ShardPath(shards_, expected).string(), " is missing");
      expected = number + 1;
      ++result_.shards;
      result_.games += std::ssize(scan.ids);
      games += std::ssize(scan.ids);
      for (const std::string& message : scan.damage) Damage(message);
      for (const uint64_t id : scan.ids) {
        if (!result_.game_ids.insert(id).second)
          Damage(path, ": game ", id, " is stored twice");
      }
      if (scan.tail >= 0 && number < last)
        Damage(path, " is damaged from byte ", scan.tail);
      if (scan.tail >= 0 && number == last)
        result_.notes.push_back(
            absl::StrCat(path, " has an unfinished batch at byte ", scan.tail));
    }
    return games;
  }

  // Names the first fault of each shard.
  void CheckListings(const Listings& listings,
                     const proto::PrunedGames& pruned) {
    GameStore::Listing before{0, 0, 0, pruned.counts().games(),
                              pruned.counts().positions()};
    int64_t faulty_shard = 0;
    for (const GameStore::Listing& listing : listings) {
      if (listing.shard < pruned.first_shard()) continue;
      const auto& batches = scans_[listing.shard].batches;
      const auto found = batches.find(listing.start);
      const bool agrees =
          found != batches.end() && found->second.bytes == listing.bytes &&
          found->second.games == listing.games - before.games &&
          found->second.positions == listing.positions - before.positions;
      if (!agrees &&
          std::exchange(faulty_shard, listing.shard) != listing.shard) {
        Damage(ShardPath(shards_, listing.shard).string(),
               " lacks the games that the catalogue lists at byte ",
               listing.start);
      }
      before = listing;
    }
  }

  const Path directory_;
  const Path shards_;
  const int threads_;
  Verification& result_;
  std::map<int64_t, ShardScan> scans_;
};

absl::Status CheckNet(const Path& path, const std::string& hash,
                      const VariantPtr& variant) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxNetBytes));
  if (Sha256(bytes) != hash)
    return absl::DataLossError(path.string() +
                               " is not the net that the run lists");
  return In(path.string(), Net::Parse(bytes, variant).status());
}

void Note(const absl::Status& status, Verification& result) {
  if (!status.ok()) result.damage.emplace_back(status.message());
}

void CheckNets(const RunDirectory& run, const proto::RunRecord& record,
               Verification& result) {
  for (const proto::VariantRecord& stored : record.variants()) {
    const VariantPtr variant =
        CompileVariant(stored.variant()).value_or(nullptr);
    if (stored.has_initial_net()) {
      Note(CheckNet(run.NetFile(stored.variant().name(), 0),
                    stored.initial_net(), variant),
           result);
    }
    for (int number = 1; number <= stored.nets_size();
         ++number, ++result.nets) {
      Note(CheckNet(run.NetFile(stored.variant().name(), number),
                    stored.nets(number - 1).hash(), variant),
           result);
    }
  }
}

}  // namespace

absl::StatusOr<Verification> VerifyRun(const RunDirectory& run, int threads) {
  std::vector<Path> trainers = ListDirectory(run.Trainers());
  std::erase_if(trainers, [](const Path& path) {
    return !HasTrainerRecord(path) && !Exists(GameStore::ShardsIn(path));
  });
  const absl::StatusOr<proto::RunRecord> record = run.ReadRecord();
  const bool has_coordinator =
      run.HasRecord() || Exists(run.Coordinator() / "nets");
  if (!has_coordinator && trainers.empty()) return record.status();
  Verification result;
  if (has_coordinator) Note(record.status(), result);
  if (record.ok()) CheckNets(run, *record, result);
  for (const Path& trainer : trainers) {
    Note(TrainerCheck(trainer, threads, result)
             .Check(record.value_or(proto::RunRecord())),
         result);
  }
  return result;
}

}  // namespace wildzero
