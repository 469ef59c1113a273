#include "engine/util/compression.h"

#include <zstd.h>

namespace wildzero {

// With room for the worst case, it cannot fail.
std::string Compress(std::string_view bytes, int level) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(),
                              bytes.size(), level));
  return packed;
}

std::optional<std::string> Decompress(std::string_view packed,
                                      size_t most_bytes) {
  const size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > most_bytes) return std::nullopt;
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size)
    return std::nullopt;
  return bytes;
}

}  // namespace wildzero
