#include "tools/web/detached_script.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kLongestNumber = 32;

// -1 if there is none.
int NumberIn(const Path& file) {
  int number = 0;
  return absl::SimpleAtoi(ReadFile(file, kLongestNumber).value_or(""), &number)
             ? number
             : -1;
}

// Returns an errno.
int Spawn(std::string script, int output, pid_t& pid) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
                                   O_RDONLY, 0);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, output, stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::array<std::string, 2> shell = {"/bin/sh", "-c"};
  const std::array<char*, 4> words = {shell[0].data(), shell[1].data(),
                                      script.data(), nullptr};
  const int error =
      posix_spawn(&pid, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

// Its processes inherit a lock on the log, which lasts until all have ended.
absl::StatusOr<pid_t> DetachedScript::Start(const std::string& script) const {
  const int log =
      open(Log().c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (log < 0)
    return absl::ErrnoToStatus(errno, "cannot open " + Log().string());
  const absl::Cleanup closer = [log] { close(log); };
  if (flock(log, LOCK_EX | LOCK_NB) != 0 || ftruncate(log, 0) != 0)
    return absl::ErrnoToStatus(errno, "cannot lock " + Log().string());
  RemoveFile(ExitCode());
  RemoveFile(Pid());
  pid_t pid = 0;
  const int error =
      Spawn(absl::StrCat(script, "; echo $? >", ShellWord(ExitCode().string())),
            log, pid);
  if (error != 0) return absl::ErrnoToStatus(error, "cannot start a shell");
  const absl::Status noted = WriteFileAtomically(Pid(), absl::StrCat(pid));
  if (noted.ok()) return pid;
  kill(-pid, SIGKILL);
  return noted;
}

// While the lock is held the group lives, so its id cannot be another's. The
// signal ends the shell at once, which therefore notes no exit code.
void DetachedScript::Stop() const {
  const pid_t pid = NumberIn(Pid());
  if (pid > 1 && state() == State::kRunning) kill(-pid, SIGTERM);
}

DetachedScript::State DetachedScript::state() const {
  absl::StatusOr<File> log = File::Open(Log(), O_RDWR);
  if (log.ok() && !log->TryLock()) return State::kRunning;
  const int code = NumberIn(ExitCode());
  return code < 0 ? State::kStopped : code == 0 ? State::kDone : State::kFailed;
}

}  // namespace wildzero
