#include "engine/util/line_reader.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <utility>

#include "engine/util/encoding.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

// A device such as /dev/zero has no line end to skip to.
constexpr size_t kMostSkippedBytes = size_t{256} << 20;

}  // namespace

LineReader::LineReader(std::unique_ptr<std::istream> stream, std::string name)
    : stream_(std::move(stream)), name_(std::move(name)) {}

absl::StatusOr<LineReader> LineReader::Open(const Path& path) {
  if (IsDirectory(path)) {
    return BadInput(path.string(), " is a directory; name a file");
  }
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!stream->is_open()) {
    return absl::ErrnoToStatus(errno, "cannot open " + path.string());
  }
  return LineReader(std::move(stream), path.string());
}

LineReader LineReader::FromText(std::string_view text, std::string name) {
  return {std::make_unique<std::istringstream>(std::string(text)),
          std::move(name)};
}

absl::StatusOr<bool> LineReader::Next() {
  constexpr int kEnd = std::char_traits<char>::eof();
  std::streambuf& input = *stream_->rdbuf();
  line_.clear();
  if (failed_ || input.sgetc() == kEnd) return false;
  ++number_;
  size_t length = 0;
  int c = input.sbumpc();
  for (; c != kEnd && c != '\n' && c != '\r' && length < kMostSkippedBytes;
       c = input.sbumpc()) {
    if (++length <= kMaxLineBytes) line_ += static_cast<char>(c);
  }
  if (c == '\r' && input.sgetc() == '\n') input.sbumpc();
  const absl::Status encoding = RefuseUtf16(number_ == 1 ? line() : "", name_);
  failed_ = !encoding.ok() || length == kMostSkippedBytes;
  RETURN_IF_ERROR(encoding);
  if (length > kMaxLineBytes) {
    return BadInput(Where(), ": the line is longer than the limit of ",
                    kMaxLineBytes, " bytes",
                    failed_ ? "; the rest of the file is not read" : "");
  }
  return true;
}

std::string_view LineReader::line() const {
  return WithoutByteOrderMark(line_);
}

std::string LineReader::Where() const {
  return absl::StrCat(name_, ":", number_);
}

}  // namespace wildzero
