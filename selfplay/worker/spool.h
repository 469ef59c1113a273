// A worker's games, on disk until a trainer acknowledges them.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "engine/util/file.h"
#include "engine/util/notices.h"
#include "proto/services.pb.h"

namespace wildzero {

// Thread-safe. Each batch is a file. It gives up only those that are damaged or
// gone, and says so.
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

  // Locks `directory`, and takes over the batches that it holds. `notices` must
  // outlive the spool.
  static absl::StatusOr<std::unique_ptr<Spool>> Open(const Path& directory,
                                                     Notices& notices);

  // False while `destination` has `max_bytes` waiting, or a batch in memory.
  bool HasRoom(const Destination& destination, int64_t max_bytes) const;
  // On an error the batch is held in memory, and can still be delivered.
  absl::Status Add(const proto::UploadRequest& batch);
  std::vector<Destination> Destinations() const;
  // Up to `count` of the oldest batches that can be read now. They stay until
  // they are removed.
  Parcel Peek(const Destination& destination, size_t count);
  void Remove(int64_t number);

  // Writes what is still in memory. An error counts the games that are lost.
  absl::Status Close();

 private:
  struct Entry {
    Destination destination;
    int64_t bytes = 0;
    int games = 0;
    std::optional<proto::UploadRequest> unwritten;
  };
  struct Load {
    int64_t batches = 0;
    int64_t bytes = 0;
    int64_t unwritten = 0;
  };
  // A file's device and inode, or zeros if there is no such file.
  using FileId = std::pair<uint64_t, uint64_t>;

  Spool(Path directory, Notices& notices)
      : directory_(std::move(directory)), notices_(notices) {}

  // All of these need the mutex.
  Path PathOf(int64_t number) const;
  FileId LockFileId() const;
  absl::Status Claim();
  absl::Status ClaimAgainIfRemoved();
  void Adopt(const Path& path, int64_t number);
  absl::Status Write(int64_t number, const proto::UploadRequest& batch);
  void Index(int64_t number, const proto::UploadRequest& batch, bool written);
  void Forget(int64_t number);
  std::optional<proto::UploadRequest> Read(int64_t number);

  const Path directory_;
  Notices& notices_;
  mutable absl::Mutex mutex_;
  std::optional<File> lock_;
  FileId lock_id_;
  std::map<int64_t, Entry> entries_;
  std::map<Destination, Load> loads_;
  int64_t next_number_ = 0;
};

}  // namespace wildzero
