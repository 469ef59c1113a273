// Hashes that name things, and the envelope of every stored binary format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wildzero {

// The digits of a hash that people are shown.
inline constexpr size_t kHashShown = 12;

// In lower-case hexadecimal.
std::string Sha256(std::string_view bytes);

// An envelope is four magic bytes; the format's version, the payload's size and
// its CRC32C, each as 32 little-endian bits; and the payload.
struct Envelope {
  static constexpr size_t kHeaderBytes = 16;

  std::string Seal(std::string_view payload) const;
  // The size of the whole envelope that starts with `header`.
  absl::StatusOr<size_t> SealedSize(std::string_view header) const;
  // The payload, which points into `bytes`.
  absl::StatusOr<std::string_view> Open(std::string_view bytes) const;
  // Of bytes that have been opened.
  static uint32_t VersionOf(std::string_view bytes);

  std::string_view magic;
  uint32_t version;
  std::string_view noun;              // What messages call it.
  uint32_t oldest_version = version;  // That it opens.
};

}  // namespace wildzero
