// Writes NumPy's .npz, which is a zip of .npy arrays, in bounded memory.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "tools/export/staged_file.h"

namespace wildzero {

// An array that grows by rows, which wait in a file.
class NpyArray {
 public:
  // `type` is NumPy's, such as "<f4", or "|S" for text. With 0 `columns` the
  // array has one dimension.
  NpyArray(const Path& spill, std::string name, std::string type, int columns);

  // `row` has the bytes of one row.
  template <typename Row>
  void Add(const Row& row) {
    spill_.Write(BytesOf(row));
    ++rows_;
  }
  // Without a line break.
  void AddText(std::string_view text);

  int64_t rows() const { return rows_; }

  std::string Header() const;
  // The next bytes after the header, or "" at the end.
  std::string NextPiece();

 private:
  friend class NpzWriter;

  StagedFile spill_;
  const std::string name_;
  const std::string type_;
  const int columns_;
  int64_t rows_ = 0;
  size_t longest_text_ = 1;
};

class NpzWriter {
 public:
  explicit NpzWriter(const Path& path) : path_(path), file_(path) {}

  // It lasts as long as the writer.
  NpyArray& NewArray(const std::string& name, const std::string& type,
                     int columns = 0);
  absl::Status Publish();

 private:
  absl::Status WriteZip(const Path& path);

  const Path path_;
  StagedFile file_;
  std::deque<NpyArray> arrays_;
};

}  // namespace wildzero
