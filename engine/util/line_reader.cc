#include "engine/util/line_reader.h"

#include <cerrno>
#include <fstream>
#include <sstream>
#include <utility>

#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {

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
  for (int c = input.sbumpc(); c != kEnd && c != '\n'; c = input.sbumpc()) {
    if (c == '\r') {
      if (input.sgetc() == '\n') input.sbumpc();
      break;
    }
    line_ += static_cast<char>(c);
    if (line_.size() > kMaxLineBytes) {
      failed_ = true;
      return BadInput(Where(), ": the line is longer than the limit of ",
                      kMaxLineBytes, " bytes");
    }
  }
  if (number_ == 1 &&
      (line_.starts_with("\xFF\xFE") || line_.starts_with("\xFE\xFF"))) {
    failed_ = true;
    return BadInput(name_, " is in UTF-16; save it as UTF-8");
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
