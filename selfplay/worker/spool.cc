#include "selfplay/worker/spool.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "engine/game/old_actions.h"
#include "engine/messages/stored_message.h"

namespace wildzero {
namespace {

constexpr Envelope kSpoolFile = {"WZSP", 2, "spool file", 1};
constexpr std::string_view kExtension = ".wzspool";

void Migrate(proto::UploadRequest& upload, uint32_t /*version*/) {
  MigrateGames(*upload.mutable_batch()->mutable_games());
}

}  // namespace

absl::StatusOr<std::unique_ptr<Spool>> Spool::Open(const Path& directory,
                                                   Notices& notices) {
  std::unique_ptr<Spool> spool(new Spool(directory, notices));
  RETURN_IF_ERROR(spool->Claim());
  for (const Path& path : ListDirectory(directory, kExtension)) {
    if (int64_t number = 0; absl::SimpleAtoi(path.stem().string(), &number))
      spool->Adopt(path, number);
  }
  return spool;
}

Path Spool::PathOf(int64_t number) const {
  return directory_ / absl::StrFormat("%012d%s", number, kExtension);
}

Spool::FileId Spool::LockFileId() const {
  struct stat file{};
  if (stat((directory_ / "lock").c_str(), &file) == 0)
    return {file.st_dev, file.st_ino};
  // Any other error tells us nothing.
  return errno == ENOENT || errno == ENOTDIR ? FileId() : lock_id_;
}

absl::Status Spool::Claim() {
  ASSIGN_OR_RETURN(lock_, LockDirectory(directory_));
  lock_id_ = LockFileId();
  return absl::OkStatus();
}

// Caches and scratch disks get cleaned under running programs.
absl::Status Spool::ClaimAgainIfRemoved() {
  if (LockFileId() == lock_id_) return absl::OkStatus();
  RETURN_IF_ERROR(In("the spool was removed", Claim()));
  notices_.Say("spool removed", "the spool " + directory_.string() +
                                    " was removed, and has been made again");
  return absl::OkStatus();
}

void Spool::Adopt(const Path& path, int64_t number) {
  next_number_ = std::max(next_number_, number + 1);
  const auto batch = ReadMessage(path, kSpoolFile, Migrate);
  if (batch.ok()) {
    Index(number, *batch, /*written=*/true);
  } else if (absl::IsDataLoss(batch.status())) {
    notices_.Say(path.string(), absl::StrCat("dropped a batch of games: ",
                                             batch.status().message()));
    RemoveFile(path);
  } else {
    notices_.Say("spool read",
                 absl::StrCat("keeping games for the next start: ",
                              batch.status().message()));
  }
}

void Spool::Index(int64_t number, const proto::UploadRequest& batch,
                  bool written) {
  Entry& entry = entries_[number];
  entry.destination = {batch.run_id(), batch.variant()};
  entry.bytes = static_cast<int64_t>(batch.ByteSizeLong());
  entry.games = batch.batch().games_size();
  if (!written) entry.unwritten = batch;
  Load& load = loads_[entry.destination];
  ++load.batches;
  load.bytes += entry.bytes;
  load.unwritten += written ? 0 : 1;
}

void Spool::Forget(int64_t number) {
  const Entry& entry = entries_.at(number);
  Load& load = loads_.at(entry.destination);
  load.bytes -= entry.bytes;
  load.unwritten -= entry.unwritten ? 1 : 0;
  if (--load.batches == 0) loads_.erase(entry.destination);
  entries_.erase(number);
}

bool Spool::HasRoom(const Destination& destination, int64_t max_bytes) const {
  const absl::MutexLock lock(mutex_);
  const auto load = loads_.find(destination);
  return load == loads_.end() ||
         (load->second.bytes < max_bytes && load->second.unwritten == 0);
}

// Nobody has been promised these games, so they are not worth a sync.
absl::Status Spool::Write(int64_t number, const proto::UploadRequest& batch) {
  RETURN_IF_ERROR(ClaimAgainIfRemoved());
  ASSIGN_OR_RETURN(File file,
                   File::Open(PathOf(number), O_WRONLY | O_CREAT | O_EXCL));
  absl::Status status = file.Write(kSpoolFile.Seal(batch.SerializeAsString()));
  if (!status.ok()) RemoveFile(PathOf(number));
  return status;
}

absl::Status Spool::Add(const proto::UploadRequest& batch) {
  const absl::MutexLock lock(mutex_);
  const int64_t number = next_number_++;
  absl::Status status = Write(number, batch);
  Index(number, batch, status.ok());
  return status;
}

std::vector<Spool::Destination> Spool::Destinations() const {
  const absl::MutexLock lock(mutex_);
  std::vector<Destination> destinations;
  destinations.reserve(loads_.size());
  for (const auto& [destination, load] : loads_)
    destinations.push_back(destination);
  return destinations;
}

std::optional<proto::UploadRequest> Spool::Read(int64_t number) {
  const Entry& entry = entries_.at(number);
  if (entry.unwritten) return entry.unwritten;
  const Path path = PathOf(number);
  auto batch = ReadMessage(path, kSpoolFile, Migrate);
  if (batch.ok()) return *std::move(batch);
  const std::string_view why = batch.status().message();
  if (absl::IsDataLoss(batch.status())) {
    notices_.Say(path.string(),
                 absl::StrCat("dropped ", entry.games, " games: ", why));
    RemoveFile(path);
    Forget(number);
  } else if (absl::IsNotFound(batch.status())) {
    notices_.Say("spool gone",
                 absl::StrCat("games have gone from the spool: ", why));
    Forget(number);
  } else {
    notices_.Say("spool read", absl::StrCat("keeping games for later: ", why));
  }
  return std::nullopt;
}

Spool::Parcel Spool::Peek(const Destination& destination, size_t count) {
  const absl::MutexLock lock(mutex_);
  Parcel parcel;
  for (auto next = entries_.begin();
       next != entries_.end() && parcel.numbers.size() < count;) {
    const int64_t number = next->first;
    if ((next++)->second.destination != destination) continue;
    std::optional<proto::UploadRequest> batch = Read(number);
    if (!batch) continue;
    parcel.numbers.push_back(number);
    parcel.batches.push_back(*std::move(batch));
  }
  return parcel;
}

void Spool::Remove(int64_t number) {
  const absl::MutexLock lock(mutex_);
  const auto entry = entries_.find(number);
  if (entry == entries_.end()) return;
  if (!entry->second.unwritten) RemoveFile(PathOf(number));
  Forget(number);
}

absl::Status Spool::Close() {
  const absl::MutexLock lock(mutex_);
  absl::Status status;
  int64_t lost = 0;
  int64_t waiting = 0;
  for (const auto& [number, entry] : entries_) {
    const absl::Status written =
        entry.unwritten ? Write(number, *entry.unwritten) : absl::OkStatus();
    (written.ok() ? waiting : lost) += entry.games;
    status.Update(written);
  }
  if (waiting > 0) {
    notices_.Say("spool left",
                 absl::StrCat(waiting, " undelivered games stay in ",
                              directory_.string()));
  }
  return In(absl::StrCat(lost, " games were neither delivered nor saved"),
            status);
}

}  // namespace wildzero
