// Zstandard.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace wildzero {

inline constexpr int kFastCompression = 1;
inline constexpr int kTightCompression = 19;

std::string Compress(std::string_view bytes, int level);
// Nothing if `packed` is damaged, or holds more than `most_bytes`.
std::optional<std::string> Decompress(std::string_view packed,
                                      size_t most_bytes);

}  // namespace wildzero
