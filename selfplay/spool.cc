#include "selfplay/spool.h"

#include <fcntl.h>

#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "engine/util/stored_message.h"

namespace wildzero {
namespace {

constexpr Envelope kSpoolFile = {"WZSP", 1, "spool file"};
constexpr std::string_view kExtension = ".wzspool";

}  // namespace

absl::StatusOr<std::unique_ptr<Spool>> Spool::Open(const Path& directory) {
  ASSIGN_OR_RETURN(File lock, LockDirectory(directory));
  std::unique_ptr<Spool> spool(new Spool(directory, std::move(lock)));
  const absl::MutexLock guard(spool->mutex_);
  for (const Path& path : ListDirectory(directory, kExtension)) {
    int64_t number = 0;
    if (!absl::SimpleAtoi(path.stem().string(), &number)) continue;
    spool->next_number_ = std::max(spool->next_number_, number + 1);
    const auto batch = ReadMessage<proto::UploadRequest>(path, kSpoolFile);
    if (batch.ok()) spool->Index(number, *batch);
    // A crash cut it short.
    if (absl::IsDataLoss(batch.status())) RemoveFile(path);
  }
  return spool;
}

Path Spool::PathOf(int64_t number) const {
  return directory_ / absl::StrFormat("%012d%s", number, kExtension);
}

void Spool::Index(int64_t number, const proto::UploadRequest& batch) {
  const auto bytes = static_cast<int64_t>(batch.ByteSizeLong());
  entries_[number] = {{batch.run_id(), batch.variant()}, bytes};
  bytes_ += bytes;
}

// Nobody has been promised these games, so they are not worth a sync.
absl::Status Spool::Add(const proto::UploadRequest& batch, int64_t max_bytes) {
  const std::string bytes = kSpoolFile.Seal(batch.SerializeAsString());
  const absl::MutexLock lock(mutex_);
  while (!entries_.empty() && bytes_ + std::ssize(bytes) > max_bytes) {
    RemoveLocked(entries_.begin()->first);
  }
  const int64_t number = next_number_++;
  ASSIGN_OR_RETURN(File file,
                   File::Open(PathOf(number), O_WRONLY | O_CREAT | O_TRUNC));
  absl::Status status = file.Write(bytes);
  if (status.ok()) {
    Index(number, batch);
  } else {
    RemoveFile(PathOf(number));
  }
  return status;
}

std::vector<Spool::Destination> Spool::Destinations() const {
  const absl::MutexLock lock(mutex_);
  std::set<Destination> destinations;
  for (const auto& [number, entry] : entries_)
    destinations.insert(entry.destination);
  return {destinations.begin(), destinations.end()};
}

Spool::Parcel Spool::Peek(const Destination& destination, size_t count) {
  const absl::MutexLock lock(mutex_);
  Parcel parcel;
  for (auto next = entries_.begin();
       next != entries_.end() && parcel.numbers.size() < count;) {
    const auto& [number, entry] = *next++;
    if (entry.destination != destination) continue;
    auto batch = ReadMessage<proto::UploadRequest>(PathOf(number), kSpoolFile);
    if (!batch.ok()) {
      RemoveLocked(number);
      continue;
    }
    parcel.numbers.push_back(number);
    parcel.batches.push_back(*std::move(batch));
  }
  return parcel;
}

void Spool::Remove(int64_t number) {
  const absl::MutexLock lock(mutex_);
  RemoveLocked(number);
}

void Spool::RemoveLocked(int64_t number) {
  const auto entry = entries_.find(number);
  if (entry == entries_.end()) return;
  bytes_ -= entry->second.bytes;
  entries_.erase(entry);
  RemoveFile(PathOf(number));
}

}  // namespace wildzero
