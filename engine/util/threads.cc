#include "engine/util/threads.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <thread>

#include "absl/time/clock.h"
#include "engine/util/stopwatch.h"
#include "engine/util/thread_pool.h"

namespace wildzero {

void StopSignal::Sleep(absl::Duration duration) const {
  const Stopwatch stopwatch;
  while (!requested() && stopwatch.Elapsed() < duration) {
    absl::SleepFor(
        std::min(duration - stopwatch.Elapsed(), absl::Milliseconds(20)));
  }
}

int AvailableCores() {
  cpu_set_t allowed;
  int64_t cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0
                      ? CPU_COUNT(&allowed)
                      : std::thread::hardware_concurrency();
  int64_t quota = 0;
  int64_t period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period &&
      period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return std::max(static_cast<int>(cores), 1);
}

void RunOnThreads(int count, absl::FunctionRef<void(int)> work) {
  if (count > 0) ThreadPool(count).Run(work);
}

absl::Duration ThreadCpuTime() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return absl::DurationFromTimespec(used);
}

void YieldPriority() {
  constexpr int kStep = 5;
  // On Linux, each thread has a niceness of its own.
  setpriority(PRIO_PROCESS, gettid(),
              getpriority(PRIO_PROCESS, gettid()) + kStep);
}

}  // namespace wildzero
