// A shell script that can outlive the server. All that is known of it is in its
// directory, so that the next server can follow it and stop it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>

#include "absl/status/statusor.h"
#include "engine/util/file.h"

namespace wildzero {

class DetachedScript {
 public:
  enum class State : uint8_t { kRunning, kStopped, kDone, kFailed };

  explicit DetachedScript(Path directory) : directory_(std::move(directory)) {}

  // Returns the id of its process group, whose leader the caller must reap.
  absl::StatusOr<pid_t> Start(const std::string& script) const;
  // Asks it to end in good order.
  void Stop() const;

  State state() const;
  // Its output, of the last start.
  Path Log() const { return directory_ / "log"; }

 private:
  Path Pid() const { return directory_ / "pid"; }
  Path ExitCode() const { return directory_ / "exit-code"; }

  Path directory_;
};

}  // namespace wildzero
