#include "engine/util/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "engine/util/status.h"

namespace wildzero {
namespace {

absl::Status LastError(std::string_view verb, const Path& path) {
  return absl::ErrnoToStatus(errno,
                             absl::StrCat("cannot ", verb, " ", path.string()));
}

absl::Status WriteAndSync(const Path& path, std::string_view bytes) {
  ASSIGN_OR_RETURN(File file, File::Open(path, O_WRONLY | O_CREAT | O_TRUNC));
  RETURN_IF_ERROR(file.Write(bytes));
  return file.Sync();
}

}  // namespace

absl::StatusOr<File> File::Open(const Path& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) return LastError("open", path);
  return File(descriptor, path);
}

File::File(int descriptor, Path path)
    : descriptor_(descriptor), path_(std::move(path)) {}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)),
      path_(std::move(other.path_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status File::Check(bool succeeded, std::string_view verb) const {
  return succeeded ? absl::OkStatus() : LastError(verb, path_);
}

absl::StatusOr<std::string> File::Read(size_t bytes) {
  std::string result(bytes, '\0');
  size_t done = 0;
  while (done < bytes) {
    const ssize_t count = read(descriptor_, &result[done], bytes - done);
    if (count < 0 && errno == EINTR) continue;
    RETURN_IF_ERROR(Check(count >= 0, "read"));
    if (count == 0) break;
    done += count;
  }
  result.resize(done);
  return result;
}

absl::Status File::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno == EINTR) continue;
    RETURN_IF_ERROR(Check(count >= 0, "write"));
    bytes.remove_prefix(count);
  }
  return absl::OkStatus();
}

absl::Status File::Seek(int64_t offset) {
  return Check(lseek(descriptor_, offset, SEEK_SET) >= 0, "seek in");
}

absl::Status File::Truncate(int64_t size) {
  return Check(ftruncate(descriptor_, size) == 0, "truncate");
}

absl::Status File::Sync() { return Check(fdatasync(descriptor_) == 0, "sync"); }

bool File::TryLock() { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

absl::StatusOr<std::string> ReadFile(const Path& path, size_t max_bytes) {
  constexpr size_t kChunk = 1 << 18;
  const auto too_large = [&] {
    return BadInput(path.string(), " is larger than the limit of ", max_bytes,
                    " bytes");
  };
  ASSIGN_OR_RETURN(File file, File::Open(path, O_RDONLY));
  std::error_code no_size;  // Pipes have none.
  if (std::filesystem::file_size(path, no_size) > max_bytes && !no_size) {
    return too_large();
  }
  std::string bytes;
  while (true) {
    ASSIGN_OR_RETURN(const std::string chunk, file.Read(kChunk));
    bytes += chunk;
    if (bytes.size() > max_bytes) return too_large();
    if (chunk.size() < kChunk) return bytes;
  }
}

absl::Status WriteFileAtomically(const Path& path, std::string_view bytes) {
  if (IsPipeOrDevice(path)) {
    ASSIGN_OR_RETURN(File stream, File::Open(path, O_WRONLY | O_APPEND));
    return stream.Write(bytes);
  }
  const Path staging = Path(path) += ".staging";
  absl::Status status = WriteAndSync(staging, bytes);
  if (status.ok() && rename(staging.c_str(), path.c_str()) != 0) {
    status = LastError("write", path);
  }
  if (!status.ok()) {
    unlink(staging.c_str());
    return status;
  }
  return SyncDirectory(path.has_parent_path() ? path.parent_path() : ".");
}

absl::Status SyncDirectory(const Path& directory) {
  ASSIGN_OR_RETURN(File file, File::Open(directory, O_RDONLY));
  return file.Sync();
}

std::vector<Path> ListDirectory(const Path& directory,
                                std::string_view extension) {
  std::vector<Path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(directory, error), end;
       !error && entry != end; entry.increment(error)) {
    if (extension.empty() || entry->path().extension() == extension) {
      paths.push_back(entry->path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

void RemoveFile(const Path& path) { unlink(path.c_str()); }

absl::Status MakeDirectories(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (!error) return absl::OkStatus();
  return BadInput("cannot make the directory ", path.string(), ": ",
                  error.message());
}

bool Exists(const Path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool IsDirectory(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

bool IsPipeOrDevice(const Path& path) {
  // These stay streams when the shell has led them into a file.
  if (path == "/dev/stdout" || path == "/dev/stderr" ||
      path.parent_path() == "/dev/fd")
    return true;
  std::error_code missing;
  return std::filesystem::is_other(std::filesystem::status(path, missing));
}

absl::StatusOr<File> LockDirectory(const Path& directory) {
  RETURN_IF_ERROR(MakeDirectories(directory));
  ASSIGN_OR_RETURN(File lock, File::Open(directory / "lock", O_RDWR | O_CREAT));
  if (lock.TryLock()) return lock;
  const int error = errno;
  // Some network filesystems answer EACCES, as fcntl() may.
  if (error == EWOULDBLOCK || error == EACCES) {
    return absl::FailedPreconditionError(absl::StrCat(
        directory.string(),
        " is in use by another process; stop it, or choose another directory"));
  }
  return BadInput("cannot lock ", directory.string(), ": ",
                  std::generic_category().message(error),
                  "; choose a directory whose filesystem has locks (Lustre "
                  "needs the mount option flock, and NFS its lock service)");
}

Path ProgramPath() {
  std::error_code unknown;
  return std::filesystem::read_symlink(kThisProgram, unknown);
}

}  // namespace wildzero
