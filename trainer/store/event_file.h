// TensorBoard's event files. Each event is a record: its length in 64 bits, a
// checksum of that, its bytes and a checksum of those.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/util/file.h"
#include "proto/events.pb.h"

namespace wildzero {

class EventFile {
 public:
  // Begins a file that sorts after those of earlier `start`s.
  static absl::StatusOr<EventFile> Create(const Path& directory,
                                          uint32_t start);

  absl::Status Append(const proto::Event& event);

 private:
  explicit EventFile(File file) : file_(std::move(file)) {}

  File file_;
};

// Those with summaries, oldest first. A file is read up to its first fault.
std::vector<proto::Event> ReadEvents(const Path& directory);

}  // namespace wildzero
