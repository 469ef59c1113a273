// Streams the lines of a text file in bounded memory.
#pragma once

#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "engine/util/file.h"

namespace wildzero {

// Lines may end in LF, CRLF or CR. Byte order marks before a line are dropped.
class LineReader {
 public:
  static constexpr size_t kMaxLineBytes = 1 << 20;

  static absl::StatusOr<LineReader> Open(const Path& path);
  static LineReader FromText(std::string_view text, std::string name);

  // Moves to the next line; false at the end. A line that is too long is an
  // error, and line() is its start; the next call goes on after it.
  absl::StatusOr<bool> Next();

  std::string_view line() const;
  int number() const { return number_; }
  const std::string& name() const { return name_; }
  // "name:number".
  std::string Where() const;

 private:
  LineReader(std::unique_ptr<std::istream> stream, std::string name);

  std::unique_ptr<std::istream> stream_;
  std::string name_;
  std::string line_;
  int number_ = 0;
  bool failed_ = false;
};

}  // namespace wildzero
