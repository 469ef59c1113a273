// Threads that stay between rounds of work, which may last under a millisecond.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"

namespace wildzero {

class ThreadPool {
 public:
  // The caller of Run() is one of `size`.
  explicit ThreadPool(int size);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return static_cast<int>(helpers_.size()) + 1; }
  // Calls `work` with 0 to size() - 1 at once, and waits.
  void Run(absl::FunctionRef<void(int)> work);

 private:
  void Help(int member);

  const absl::FunctionRef<void(int)>* work_ =
      nullptr;  // Null ends the helpers.
  std::atomic<uint32_t> round_ = 0;
  std::atomic<uint32_t> unfinished_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace wildzero
