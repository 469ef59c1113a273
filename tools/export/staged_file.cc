#include "tools/export/staged_file.h"

#include <fcntl.h>

#include <cerrno>

#include "engine/util/status.h"

namespace wildzero {

StagedFile::StagedFile(const Path& path)
    : path_(path),
      staging_(IsPipeOrDevice(path) ? "" : path.string() + ".staging") {
  if (staging_.empty()) {
    stream_.open(path_, std::ios::app);
  } else {
    stream_.open(staging_, std::ios::in | std::ios::out | std::ios::trunc);
  }
}

absl::Status StagedFile::status() const {
  if (!stream_.fail()) return absl::OkStatus();
  return absl::ErrnoToStatus(errno == 0 ? EIO : errno,
                             "cannot write " + path_.string());
}

absl::Status StagedFile::Publish() {
  stream_.close();
  if (staging_.empty() || stream_.fail()) return status();
  ASSIGN_OR_RETURN(File file, File::Open(staging_, O_RDONLY));
  RETURN_IF_ERROR(file.Sync());
  std::error_code error;
  std::filesystem::rename(staging_, path_, error);
  return absl::ErrnoToStatus(error.value(), "cannot write " + path_.string());
}

}  // namespace wildzero
