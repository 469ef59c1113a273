#include "engine/util/checksum.h"

#include <openssl/sha.h>

#include <array>
#include <bit>
#include <cstring>

#include "absl/crc/crc32c.h"
#include "absl/strings/escaping.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

static_assert(std::endian::native == std::endian::little);

struct Header {
  std::array<char, 4> magic;
  uint32_t version;
  uint32_t size;
  uint32_t crc;
};
static_assert(sizeof(Header) == Envelope::kHeaderBytes);

Header ReadHeader(std::string_view bytes) {
  Header header{};
  std::memcpy(&header, bytes.data(), sizeof(header));
  return header;
}

uint32_t Crc(std::string_view bytes) {
  return static_cast<uint32_t>(absl::ComputeCrc32c(bytes));
}

}  // namespace

std::string Sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::BytesToHexString(digest);
}

std::string Envelope::Seal(std::string_view payload) const {
  Header header{
      {}, version, static_cast<uint32_t>(payload.size()), Crc(payload)};
  magic.copy(header.magic.data(), header.magic.size());
  return absl::StrCat(
      std::string_view(reinterpret_cast<const char*>(&header), sizeof(header)),
      payload);
}

absl::StatusOr<size_t> Envelope::SealedSize(std::string_view header) const {
  if (header.size() < kHeaderBytes || !header.starts_with(magic)) {
    return absl::DataLossError(absl::StrCat("not a wildzero ", noun));
  }
  const Header fields = ReadHeader(header);
  if (fields.version < oldest_version || fields.version > version) {
    return absl::FailedPreconditionError(absl::StrCat(
        "the ", noun, " has format version ", fields.version,
        ", but this wildzero reads version ", version, "; update wildzero"));
  }
  return kHeaderBytes + fields.size;
}

absl::StatusOr<std::string_view> Envelope::Open(std::string_view bytes) const {
  ASSIGN_OR_RETURN(const size_t size, SealedSize(bytes));
  if (size != bytes.size()) {
    return absl::DataLossError(
        absl::StrCat("the ", noun, " is damaged: it has ", bytes.size(),
                     " bytes instead of ", size, "; use another copy"));
  }
  const std::string_view payload = bytes.substr(kHeaderBytes);
  if (Crc(payload) != ReadHeader(bytes).crc) {
    return absl::DataLossError(absl::StrCat(
        "the ", noun, " is damaged: its checksum is wrong; use another copy"));
  }
  return payload;
}

uint32_t Envelope::VersionOf(std::string_view bytes) {
  return ReadHeader(bytes).version;
}

}  // namespace wildzero
