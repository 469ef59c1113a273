// A program that we talk to in lines.
#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/time/time.h"

namespace wildzero {

class Subprocess {
 public:
  // Runs `command` in a shell, in a process group of its own.
  static absl::StatusOr<std::unique_ptr<Subprocess>> Start(
      const std::string& command);

  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  // Closes its input, and kills its group unless it ends promptly.
  ~Subprocess();

  absl::Status WriteLine(std::string_view line);
  // DeadlineExceeded after `patience`; Unavailable once the program has ended.
  absl::StatusOr<std::string> ReadLine(absl::Duration patience);

  void Signal(int signal) const;
  pid_t pid() const { return pid_; }

 private:
  Subprocess(pid_t pid, int socket) : pid_(pid), socket_(socket) {}

  pid_t pid_;
  int socket_;
  std::string unread_;
};

}  // namespace wildzero
