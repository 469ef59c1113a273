// A large file that is written in pieces, and appears only when it is whole.
#pragma once

#include <fstream>
#include <string_view>

#include "absl/status/status.h"
#include "engine/util/file.h"

namespace wildzero {

// A pipe or a device is written to directly.
class StagedFile {
 public:
  explicit StagedFile(const Path& path);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  // Deletes it, unless it was published.
  ~StagedFile() { RemoveFile(staging_); }

  void Write(std::string_view bytes) { stream_ << bytes; }
  // An error if any write has failed.
  absl::Status status() const;
  std::fstream& stream() { return stream_; }
  // For a library that writes by path.
  const Path& staging() const { return staging_; }

  absl::Status Publish();

 private:
  const Path path_;
  const Path staging_;  // Empty if there is none.
  std::fstream stream_;
};

}  // namespace wildzero
