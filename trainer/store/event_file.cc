#include "trainer/store/event_file.h"

#include <fcntl.h>

#include <bit>
#include <cstring>

#include "absl/crc/crc32c.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr std::string_view kPrefix = "events.out.tfevents.";
constexpr size_t kMaxFileBytes = size_t{256} << 20;
constexpr size_t kHeaderBytes = sizeof(uint64_t) + sizeof(uint32_t);

std::string WithChecksum(std::string_view bytes) {
  constexpr uint32_t kMask = 0xa282ead8;
  const auto crc = static_cast<uint32_t>(absl::ComputeCrc32c(bytes));
  return absl::StrCat(bytes, BytesOf(std::rotr(crc, 15) + kMask));
}

std::string Record(std::string_view bytes) {
  return WithChecksum(BytesOf<uint64_t>(bytes.size())) + WithChecksum(bytes);
}

void ParseRecords(std::string_view rest, std::vector<proto::Event>& events) {
  while (rest.size() >= kHeaderBytes) {
    uint64_t size = 0;
    std::memcpy(&size, rest.data(), sizeof size);
    const std::string_view bytes = rest.substr(kHeaderBytes, size);
    const std::string record = Record(bytes);
    proto::Event event;
    if (!rest.starts_with(record) || !event.ParseFromString(bytes)) return;
    if (event.has_summary()) events.push_back(std::move(event));
    rest.remove_prefix(record.size());
  }
}

}  // namespace

absl::StatusOr<EventFile> EventFile::Create(const Path& directory,
                                            uint32_t start) {
  RETURN_IF_ERROR(MakeDirectories(directory));
  const int64_t now = absl::ToUnixSeconds(absl::Now());
  ASSIGN_OR_RETURN(File file,
                   File::Open(directory / absl::StrFormat("%s%d.wildzero.%06d",
                                                          kPrefix, now, start),
                              O_WRONLY | O_CREAT | O_TRUNC));
  EventFile events(std::move(file));
  proto::Event first;
  first.set_unix_seconds(static_cast<double>(now));
  first.set_file_version("brain.Event:2");
  RETURN_IF_ERROR(events.Append(first));
  return events;
}

absl::Status EventFile::Append(const proto::Event& event) {
  return file_.Write(Record(event.SerializeAsString()));
}

std::vector<proto::Event> ReadEvents(const Path& directory) {
  std::vector<proto::Event> events;
  for (const Path& path : ListDirectory(directory)) {
    if (path.filename().string().starts_with(kPrefix))
      ParseRecords(ReadFile(path, kMaxFileBytes).value_or(""), events);
  }
  return events;
}

}  // namespace wildzero
