// Files that are whole or absent, whenever the process dies.
#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace wildzero {

using Path = std::filesystem::path;

// The running program, even if its file has been replaced.
inline constexpr const char* kThisProgram = "/proc/self/exe";
// Where it was started from, or empty if that is not known.
Path ProgramPath();

// A number as files hold it, which is little-endian.
template <typename Number>
std::string BytesOf(Number number) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

// An open file. Its errors name the path.
class File {
 public:
  // `flags` are those of open(2).
  static absl::StatusOr<File> Open(const Path& path, int flags);

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  // Returns fewer bytes only at the end of the file.
  absl::StatusOr<std::string> Read(size_t bytes);
  absl::Status Write(std::string_view bytes);
  absl::Status Seek(int64_t offset);
  absl::Status Truncate(int64_t size);
  absl::Status Sync();
  // Whether this is now the one holder of the file's lock, until it is closed.
  bool TryLock();

 private:
  File(int descriptor, Path path);
  absl::Status Check(bool succeeded, std::string_view verb) const;

  int descriptor_;
  Path path_;
};

absl::StatusOr<std::string> ReadFile(const Path& path, size_t max_bytes);

// Writes beside `path`, syncs and renames.
absl::Status WriteFileAtomically(const Path& path, std::string_view bytes);

absl::Status MakeDirectories(const Path& path);
bool Exists(const Path& path);
bool IsDirectory(const Path& path);
// Such as /dev/stdout, which renaming would replace.
bool IsPipeOrDevice(const Path& path);
// Sorted. Empty if the directory is missing. An `extension` of "" takes all.
std::vector<Path> ListDirectory(const Path& directory,
                                std::string_view extension = "");
// Does nothing if there is no such file.
void RemoveFile(const Path& path);
// Makes the creation or renaming of a file in `directory` last.
absl::Status SyncDirectory(const Path& directory);

// Makes `directory` and keeps other processes out while the result lives.
absl::StatusOr<File> LockDirectory(const Path& directory);

}  // namespace wildzero
