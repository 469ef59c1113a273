#include "tools/export/npz.h"

#include <zip.h>

#include <algorithm>
#include <memory>
#include <tuple>
#include <utility>

#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr size_t kPieceBytes = 1 << 20;
constexpr std::string_view kText = "|S";

// Gives libzip an array's bytes as it asks for them.
class ArraySource {
 public:
  explicit ArraySource(NpyArray& array)
      : array_(array), piece_(array.Header()) {}

  static zip_int64_t Serve(void* self, void* data, zip_uint64_t size,
                           zip_source_cmd_t command) {
    switch (command) {
      case ZIP_SOURCE_READ:
        return static_cast<ArraySource*>(self)->Read(static_cast<char*>(data),
                                                     size);
      case ZIP_SOURCE_STAT:
        zip_stat_init(static_cast<zip_stat_t*>(data));
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_READABLE;
      default:
        return 0;
    }
  }

 private:
  zip_int64_t Read(char* data, size_t size) {
    if (done_ == piece_.size()) {
      piece_ = array_.NextPiece();
      done_ = 0;
    }
    const size_t copied = piece_.copy(data, size, done_);
    done_ += copied;
    return static_cast<zip_int64_t>(copied);
  }

  NpyArray& array_;
  std::string piece_;
  size_t done_ = 0;
};

// Without compression, as numpy.savez() writes them.
bool AddMember(zip_t* zip, const std::string& name, ArraySource& array) {
  zip_source_t* source = zip_source_function(zip, ArraySource::Serve, &array);
  const zip_int64_t index = zip_file_add(zip, name.c_str(), source, 0);
  if (index < 0) zip_source_free(source);
  return index >= 0 &&
         zip_set_file_compression(zip, index, ZIP_CM_STORE, 0) == 0;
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
  return absl::StrCat(kMagic, BytesOf(static_cast<uint16_t>(text.size() + 1)),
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

absl::Status NpzWriter::WriteZip(const Path& path) {
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard);
  if (zip == nullptr)
    return absl::ErrnoToStatus(errno, "cannot write " + path_.string());
  std::deque<ArraySource> sources;
  const auto add = [&](NpyArray& array) {
    return AddMember(zip.get(), array.name_ + ".npy",
                     sources.emplace_back(array));
  };
  if (!std::ranges::all_of(arrays_, add) || zip_close(zip.get()) != 0) {
    return absl::UnavailableError(absl::StrCat("cannot write ", path_.string(),
                                               ": ", zip_strerror(zip.get())));
  }
  std::ignore = zip.release();  // Closing has freed it.
  return absl::OkStatus();
}

absl::Status NpzWriter::Publish() {
  RETURN_IF_ERROR(file_.status());
  for (NpyArray& array : arrays_) {
    array.spill_.stream().flush().seekp(0);
    RETURN_IF_ERROR(array.spill_.status());
  }
  RETURN_IF_ERROR(WriteZip(file_.staging()));
  for (NpyArray& array : arrays_) {
    if (array.spill_.stream().bad()) return array.spill_.status();
  }
  return file_.Publish();
}

}  // namespace wildzero
