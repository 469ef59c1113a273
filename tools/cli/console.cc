#include "tools/cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <ctime>
#include <iostream>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"

namespace wildzero {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr absl::Duration kRedraw = absl::Milliseconds(250);
constexpr absl::Duration kFirstPlainLine = absl::Seconds(2);
constexpr absl::Duration kPlainLines = absl::Seconds(10);
constexpr size_t kUnlimitedWidth = 10000;

std::atomic<bool> line_is_open = false;
StopSignal interrupt;
std::atomic<time_t> first_interrupt = 0;

// Tools such as `timeout` send one signal twice in quick succession.
void OnSignal(int signal) {
  const time_t now = time(nullptr);
  if (!interrupt.requested()) first_interrupt = now;
  interrupt.Request();
  if (signal == SIGINT && now - first_interrupt > 1) _exit(128 + SIGINT);
}

}  // namespace

void Warn(std::string_view message) {
  std::cerr << absl::StrCat(line_is_open.exchange(false) ? kEraseLine : "",
                            "wildzero: ", message, "\n");
}

Notices& ConsoleNotices() {
  static absl::NoDestructor<Notices> notices(Warn);
  return *notices;
}

StopSignal& Interrupt() {
  std::signal(SIGINT, OnSignal);
  std::signal(SIGTERM, OnSignal);
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, OnSignal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  // A reader of our output that goes away must not cost a checkpoint.
  std::signal(SIGPIPE, SIG_IGN);
  return interrupt;
}

ProgressLine::ProgressLine()
    : terminal_(isatty(STDERR_FILENO) != 0),
      interval_(terminal_ ? kRedraw : kFirstPlainLine) {}

ProgressLine::~ProgressLine() {
  if (line_is_open.exchange(false)) std::cerr << kEraseLine;
}

size_t ProgressLine::width() const {
  winsize size{};
  const bool known = terminal_ &&
                     ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 &&
                     size.ws_col > 0;
  return known ? size.ws_col - 1 : kUnlimitedWidth;
}

void ProgressLine::Show(std::string_view text) {
  since_shown_.Restart();
  if (terminal_) {
    std::cerr << absl::StrCat(kEraseLine, text.substr(0, width()));
    line_is_open = true;
  } else {
    std::cerr << absl::StrCat(text, "\n");
    interval_ = std::min(2 * interval_, kPlainLines);
  }
}

}  // namespace wildzero
