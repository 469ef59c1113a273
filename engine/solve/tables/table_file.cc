#include "engine/solve/tables/table_file.h"

#include <cstring>
#include <string>

#include "engine/util/checksum.h"
#include "engine/util/compression.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr Envelope kTableFile = {"WZTB", 1, "table"};
// For the envelope, and entries that do not shrink.
constexpr size_t kSpareBytes = 1024;

}  // namespace

absl::Status WriteTableFile(const Path& file,
                            std::span<const int16_t> entries) {
  RETURN_IF_ERROR(MakeDirectories(file.parent_path()));
  const std::string_view bytes(reinterpret_cast<const char*>(entries.data()),
                               entries.size_bytes());
  return WriteFileAtomically(
      file, kTableFile.Seal(Compress(bytes, kFastCompression)));
}

bool ReadTableFile(const Path& file, std::span<int16_t> entries) {
  const std::string sealed =
      ReadFile(file, entries.size_bytes() + kSpareBytes).value_or("");
  const std::optional<std::string> bytes =
      Decompress(kTableFile.Open(sealed).value_or(""), entries.size_bytes());
  if (!bytes || bytes->size() != entries.size_bytes()) return false;
  std::memcpy(entries.data(), bytes->data(), bytes->size());
  return true;
}

}  // namespace wildzero
