// A worker's games, on disk until a trainer acknowledges them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "engine/util/file.h"
#include "proto/services.pb.h"

namespace wildzero {

// Thread-safe. Each batch is a file.
class Spool {
 public:
  struct Destination {
    auto operator<=>(const Destination&) const = default;

    std::string run_id;
    std::string variant;
  };
  struct Parcel {
    std::vector<int64_t> numbers;
    std::vector<proto::UploadRequest> batches;
  };

  // Locks `directory`, and takes over the batches that it holds.
  static absl::StatusOr<std::unique_ptr<Spool>> Open(const Path& directory);

  // Drops the oldest batches to stay within `max_bytes`.
  absl::Status Add(const proto::UploadRequest& batch, int64_t max_bytes);
  std::vector<Destination> Destinations() const;
  // Up to `count` of the oldest batches. They stay until they are removed.
  Parcel Peek(const Destination& destination, size_t count);
  void Remove(int64_t number);

 private:
  struct Entry {
    Destination destination;
    int64_t bytes;
  };

  Spool(Path directory, File lock)
      : directory_(std::move(directory)), lock_(std::move(lock)) {}
  Path PathOf(int64_t number) const;
  void Index(int64_t number, const proto::UploadRequest& batch)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void RemoveLocked(int64_t number) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);

  const Path directory_;
  const File lock_;
  mutable absl::Mutex mutex_;
  std::map<int64_t, Entry> entries_ ABSL_GUARDED_BY(mutex_);
  int64_t next_number_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t bytes_ ABSL_GUARDED_BY(mutex_) = 0;
};

}  // namespace wildzero
