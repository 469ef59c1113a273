#include "engine/solve/tables/table_file.h"

#include <zstd.h>

#include <algorithm>
#include <string>

#include "engine/util/checksum.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr Envelope kTableFile = {"WZTB", 1, "table"};

}  // namespace

absl::Status WriteTableFile(const Path& file,
                            std::span<const int16_t> entries) {
  std::string packed(ZSTD_compressBound(entries.size_bytes()), '\0');
  const size_t size = ZSTD_compress(packed.data(), packed.size(),
                                    entries.data(), entries.size_bytes(), 1);
  if (ZSTD_isError(size) != 0)
    return absl::InternalError(ZSTD_getErrorName(size));
  packed.resize(size);
  RETURN_IF_ERROR(MakeDirectories(file.parent_path()));
  return WriteFileAtomically(file, kTableFile.Seal(packed));
}

bool ReadTableFile(const Path& file, std::span<int16_t> entries) {
  const std::string sealed =
      ReadFile(file, Envelope::kHeaderBytes +
                         ZSTD_compressBound(entries.size_bytes()))
          .value_or("");
  const absl::StatusOr<std::string_view> packed = kTableFile.Open(sealed);
  if (!packed.ok()) return false;
  if (ZSTD_decompress(entries.data(), entries.size_bytes(), packed->data(),
                      packed->size()) == entries.size_bytes())
    return true;
  std::ranges::fill(entries, 0);
  return false;
}

}  // namespace wildzero
