// Standard error, and Ctrl-C.
#pragma once

#include <string_view>

#include "absl/time/time.h"
#include "engine/util/notices.h"
#include "engine/util/stopwatch.h"
#include "engine/util/threads.h"

namespace wildzero {

// Writes "wildzero: MESSAGE", above any progress line. Thread-safe.
void Warn(std::string_view message);
// Passes its messages to Warn().
Notices& ConsoleNotices();

// Requested by SIGINT, SIGTERM and SIGHUP from the first call on. Another
// SIGINT, a second or more after the first, kills the process.
StopSignal& Interrupt();

// One line that is redrawn on a terminal, and elsewhere a line now and then.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  bool Due() const { return since_shown_.Elapsed() >= interval_; }
  void Show(std::string_view text);
  bool is_terminal() const { return terminal_; }
  // Of the terminal; very large if there is none.
  size_t width() const;

 private:
  const bool terminal_;
  absl::Duration interval_;
  Stopwatch since_shown_;
};

}  // namespace wildzero
