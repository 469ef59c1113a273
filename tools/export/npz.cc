#include "tools/export/npz.h"

#include <zlib.h>

#include <algorithm>
#include <utility>

#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr size_t kPieceBytes = 1 << 20;
constexpr std::string_view kText = "|S";

// Sizes and offsets are always in Zip64's fields (PKWARE's APPNOTE, 4.5.3).
constexpr uint32_t kInZip64 = 0xffffffff;
constexpr uint16_t kZip64Version = 45;
constexpr uint16_t kZip64Field = 1;
constexpr uint16_t kFirstOfJanuary1980 = 0x21;

template <typename... Numbers>
std::string Pack(Numbers... numbers) {
  return absl::StrCat(BytesOf(numbers)...);
}

struct Member {
  // What the local header and the directory's entry both say.
  std::string Fields(size_t extra_bytes) const {
    const uint16_t none = 0;  // For the flags, the compression and the time.
    return Pack(kZip64Version, none, none, none, kFirstOfJanuary1980, crc,
                kInZip64, kInZip64, static_cast<uint16_t>(name.size()),
                static_cast<uint16_t>(extra_bytes));
  }
  std::string LocalHeader() const {
    const std::string extra = Pack(kZip64Field, uint16_t{16}, bytes, bytes);
    return absl::StrCat("PK\3\4", Fields(extra.size()), name, extra);
  }
  std::string DirectoryEntry() const {
    const std::string extra =
        Pack(kZip64Field, uint16_t{24}, bytes, bytes, offset);
    // No comment, the first disk, and no attributes.
    const std::string zeros(10, '\0');
    return absl::StrCat("PK\1\2", Pack(kZip64Version), Fields(extra.size()),
                        zeros, Pack(kInZip64), name, extra);
  }

  std::string name;
  uint64_t offset;
  uint64_t bytes = 0;
  uint32_t crc = 0;
};

std::string EndOfDirectory(uint64_t members, uint64_t offset, uint64_t bytes) {
  constexpr uint64_t kRecordBytes = 44;
  const uint32_t disk = 0;
  const auto few = static_cast<uint16_t>(members);
  return absl::StrCat("PK\6\6",
                      Pack(kRecordBytes, kZip64Version, kZip64Version, disk,
                           disk, members, members, bytes, offset),
                      "PK\6\7", Pack(disk, offset + bytes, uint32_t{1}),
                      "PK\5\6",
                      Pack(disk, few, few, kInZip64, kInZip64, uint16_t{0}));
}

}  // namespace

NpyArray::NpyArray(const Path& spill, std::string name, std::string type,
                   int columns)
    : spill_(spill),
      name_(std::move(name)),
      type_(std::move(type)),
      columns_(columns) {}

void NpyArray::AddText(std::string_view text) {
  spill_.Write(text);
  spill_.Write("\n");
  longest_text_ = std::max(longest_text_, text.size());
  ++rows_;
}

std::string NpyArray::Header() const {
  constexpr size_t kAlignment = 64;
  constexpr std::string_view kMagic("\x93NUMPY\1\0", 8);
  std::string text = absl::StrCat(
      "{'descr': '", type_, type_ == kText ? absl::StrCat(longest_text_) : "",
      "', 'fortran_order': False, 'shape': (", rows_, ",",
      columns_ > 0 ? absl::StrCat(columns_) : "", ")}");
  while ((kMagic.size() + sizeof(uint16_t) + text.size() + 1) % kAlignment != 0)
    text += ' ';
  return absl::StrCat(kMagic, Pack(static_cast<uint16_t>(text.size() + 1)),
                      text, "\n");
}

std::string NpyArray::NextPiece() {
  std::fstream& stream = spill_.stream();
  std::string piece;
  if (type_ != kText) {
    piece.resize(kPieceBytes);
    piece.resize(stream.read(piece.data(), kPieceBytes).gcount());
    return piece;
  }
  for (std::string text;
       piece.size() < kPieceBytes && std::getline(stream, text);) {
    text.resize(longest_text_);
    piece += text;
  }
  return piece;
}

NpyArray& NpzWriter::NewArray(const std::string& name, const std::string& type,
                              int columns) {
  return arrays_.emplace_back(Path(path_) += "." + name, name, type, columns);
}

absl::StatusOr<std::string> NpzWriter::WriteMember(NpyArray& array) {
  array.spill_.stream().flush().seekp(0);
  RETURN_IF_ERROR(array.spill_.status());
  std::fstream& stream = file_.stream();
  Member member{array.name_ + ".npy", static_cast<uint64_t>(stream.tellp())};
  file_.Write(member.LocalHeader());
  for (std::string piece = array.Header(); !piece.empty();
       piece = array.NextPiece()) {
    member.crc = crc32_z(
        member.crc, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
    member.bytes += piece.size();
    file_.Write(piece);
  }
  if (array.spill_.stream().bad()) return array.spill_.status();
  stream.seekp(static_cast<std::streamoff>(member.offset));
  file_.Write(member.LocalHeader());
  stream.seekp(0, std::ios::end);
  return member.DirectoryEntry();
}

absl::Status NpzWriter::Publish() {
  const size_t members = arrays_.size();
  std::string directory;
  for (; !arrays_.empty(); arrays_.pop_front()) {
    ASSIGN_OR_RETURN(const std::string entry, WriteMember(arrays_.front()));
    directory += entry;
  }
  const auto offset = static_cast<uint64_t>(file_.stream().tellp());
  file_.Write(directory + EndOfDirectory(members, offset, directory.size()));
  return file_.Publish();
}

}  // namespace wildzero
