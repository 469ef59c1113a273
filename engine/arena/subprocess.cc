#include "engine/arena/subprocess.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "absl/strings/strip.h"
#include "absl/time/clock.h"
#include "engine/util/status.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

constexpr size_t kLongestLine = 1 << 20;
constexpr absl::Duration kTimeToQuit = absl::Milliseconds(200);

absl::Status Ended() { return absl::UnavailableError("the program has ended"); }

// Returns an errno.
int Spawn(std::string command, int socket, pid_t& pid) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string shell = "/bin/sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments = {shell.data(), flag.data(),
                                          command.data(), nullptr};
  const int error = posix_spawn(&pid, shell.c_str(), &actions, &attributes,
                                arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

bool HasExited(pid_t pid) {
  siginfo_t info{};
  // WNOWAIT keeps the id reserved until the group has been killed.
  return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Subprocess>> Subprocess::Start(
    const std::string& command) {
  // Unlike a pipe, a socket can be written to without risking SIGPIPE.
  std::array<int, 2> sockets{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets.data()) != 0) {
    return absl::ErrnoToStatus(errno, "cannot make a socket");
  }
  pid_t pid = 0;
  const int error = Spawn(command, sockets[1], pid);
  close(sockets[1]);
  if (error == 0)
    return std::unique_ptr<Subprocess>(new Subprocess(pid, sockets[0]));
  close(sockets[0]);
  return absl::ErrnoToStatus(error, "cannot start " + command);
}

Subprocess::~Subprocess() {
  shutdown(socket_, SHUT_WR);
  const Stopwatch waiting;
  while (!HasExited(pid_) && waiting.Elapsed() < kTimeToQuit) {
    absl::SleepFor(absl::Milliseconds(2));
  }
  Signal(SIGKILL);
  waitpid(pid_, nullptr, 0);
  close(socket_);
}

void Subprocess::Signal(int signal) const { kill(-pid_, signal); }

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the
// program.
absl::Status Subprocess::WriteLine(std::string_view line) {
  const std::string text = absl::StrCat(line, "\n");
  // A program that has let the buffer fill is not listening.
  const ssize_t sent =
      send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  return sent == std::ssize(text) ? absl::OkStatus() : Ended();
}

absl::StatusOr<std::string> Subprocess::ReadLine(absl::Duration patience) {
  const Stopwatch waiting;
  while (patience > absl::ZeroDuration()) {
    if (const size_t end = unread_.find('\n'); end != std::string::npos) {
      std::string line(
          absl::StripSuffix(std::string_view(unread_).substr(0, end), "\r"));
      unread_.erase(0, end + 1);
      return line;
    }
    if (unread_.size() > kLongestLine)
      return BadInput("the program wrote an endless line");
    const absl::Duration left =
        std::min(patience - waiting.Elapsed(), absl::Minutes(1));
    if (left <= absl::ZeroDuration()) break;
    pollfd readable{socket_, POLLIN, 0};
    if (poll(&readable, 1,
             static_cast<int>(absl::ToInt64Milliseconds(left)) + 1) <= 0)
      continue;
    std::array<char, 16384> buffer;
    const ssize_t count = read(socket_, buffer.data(), buffer.size());
    if (count <= 0) return Ended();
    unread_.append(buffer.data(), count);
  }
  return absl::DeadlineExceededError("the program did not answer in time");
}

}  // namespace wildzero
