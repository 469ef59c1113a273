#include "trainer/store/shard.h"

#include <fcntl.h>

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "engine/game/old_actions.h"
#include "engine/messages/stored_message.h"
#include "engine/util/checksum.h"
#include "engine/util/compression.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr Envelope kBatch = {"WZGB", 2, "batch of games", 1};
constexpr std::string_view kExtension = ".wzgames";
constexpr Envelope kPrunedFile = {"WZPR", 1, "record of pruned games"};
constexpr std::string_view kPrunedFileName = "pruned.wzrun";
constexpr size_t kMaxBatchBytes = size_t{256} << 20;
constexpr size_t kMaxShardBytes = size_t{1} << 30;

absl::Status Damaged() {
  return absl::DataLossError("the batch of games is damaged");
}

absl::StatusOr<proto::GameBatch> Unpack(std::string_view packed) {
  const std::optional<std::string> bytes = Decompress(packed, kMaxBatchBytes);
  proto::GameBatch batch;
  if (!bytes || !batch.ParseFromString(*bytes)) return Damaged();
  return batch;
}

absl::StatusOr<StoredBatch> ReadFrom(File& file) {
  ASSIGN_OR_RETURN(std::string bytes, file.Read(Envelope::kHeaderBytes));
  ASSIGN_OR_RETURN(const size_t size, kBatch.SealedSize(bytes));
  if (size > kMaxBatchBytes) return Damaged();
  ASSIGN_OR_RETURN(const std::string rest, file.Read(size - bytes.size()));
  bytes += rest;
  ASSIGN_OR_RETURN(const std::string_view packed, kBatch.Open(bytes));
  ASSIGN_OR_RETURN(proto::GameBatch batch, Unpack(packed));
  if (Envelope::VersionOf(bytes) == 1) MigrateGames(*batch.mutable_games());
  return StoredBatch{std::move(batch), std::ssize(bytes)};
}

}  // namespace

Path ShardPath(const Path& directory, int64_t number) {
  return directory / absl::StrFormat("%06d%s", number, kExtension);
}

std::vector<int64_t> ListShards(const Path& directory) {
  std::vector<int64_t> numbers;
  for (const Path& path : ListDirectory(directory, kExtension)) {
    if (int64_t number = 0; absl::SimpleAtoi(path.stem().string(), &number)) {
      numbers.push_back(number);
    }
  }
  std::ranges::sort(numbers);
  return numbers;
}

int64_t SizeOf(const Path& shard) {
  std::error_code missing;
  const auto size =
      static_cast<int64_t>(std::filesystem::file_size(shard, missing));
  return missing ? 0 : size;
}

absl::StatusOr<proto::PrunedGames> ReadPruned(const Path& directory) {
  if (!Exists(directory / kPrunedFileName)) return proto::PrunedGames();
  return ReadMessage<proto::PrunedGames>(directory / kPrunedFileName,
                                         kPrunedFile);
}

absl::Status NotePruned(const Path& directory,
                        const proto::PrunedGames& pruned) {
  return WriteMessage(directory / kPrunedFileName, kPrunedFile, pruned);
}

std::string PackBatch(const proto::GameBatch& batch) {
  return kBatch.Seal(Compress(batch.SerializeAsString(), kFastCompression));
}

absl::StatusOr<StoredBatch> ReadBatch(const Path& shard, int64_t offset) {
  ASSIGN_OR_RETURN(File file, File::Open(shard, O_RDONLY));
  RETURN_IF_ERROR(file.Seek(offset));
  return In(absl::StrCat(shard.string(), ", at byte ", offset), ReadFrom(file));
}

absl::StatusOr<int64_t> FindBatch(const Path& shard, int64_t offset) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(shard, kMaxShardBytes));
  for (size_t at = bytes.find(kBatch.magic, offset); at != std::string::npos;
       at = bytes.find(kBatch.magic, at + 1)) {
    const std::string_view rest = std::string_view(bytes).substr(at);
    const absl::StatusOr<size_t> size = kBatch.SealedSize(rest);
    if (!size.ok()) continue;
    const auto packed = kBatch.Open(rest.substr(0, *size));
    if (packed.ok() && Unpack(*packed).ok()) return at;
  }
  return -1;
}

absl::Status CopyTail(const Path& shard, int64_t offset, const Path& copy) {
  ASSIGN_OR_RETURN(File file, File::Open(shard, O_RDONLY));
  RETURN_IF_ERROR(file.Seek(offset));
  ASSIGN_OR_RETURN(const std::string tail,
                   file.Read(std::max<int64_t>(SizeOf(shard) - offset, 0)));
  return WriteFileAtomically(copy, tail);
}

}  // namespace wildzero
