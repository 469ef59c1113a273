// Running work on several threads, and stopping it.
#pragma once

#include <atomic>

#include "absl/functional/function_ref.h"
#include "absl/time/time.h"

namespace wildzero {

// A request to stop, which any thread or signal handler may make.
class StopSignal {
 public:
  void Request() { requested_ = true; }
  bool requested() const { return requested_; }
  // Sleeps for `duration`, or until a stop is requested.
  void Sleep(absl::Duration duration) const;

 private:
  std::atomic<bool> requested_ = false;
};

// The cores that this process may use, allowing for a container's quota.
int AvailableCores();

// Calls `work` with 0 to `count` - 1, each on a thread of its own, and waits.
// The call for 0 runs on this thread.
void RunOnThreads(int count, absl::FunctionRef<void(int)> work);

// The processor time that this thread has used.
absl::Duration ThreadCpuTime();

// Lets the process's other threads go before this one.
void YieldPriority();

}  // namespace wildzero
