#include "engine/util/thread_pool.h"

#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

// Waking a sleeping thread takes longer than most gaps between rounds.
constexpr absl::Duration kLongestSpin = absl::Microseconds(300);

void AwaitChange(const std::atomic<uint32_t>& number, uint32_t old) {
  for (const Stopwatch spinning;
       number == old && spinning.Elapsed() < kLongestSpin;)
    std::this_thread::yield();
  number.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(int size) {
  for (int member = 1; member < size; ++member)
    helpers_.emplace_back([this, member] { Help(member); });
}

ThreadPool::~ThreadPool() {
  work_ = nullptr;
  ++round_;
  round_.notify_all();
}

void ThreadPool::Help(int member) {
  for (uint32_t done = 0;; ++done) {
    AwaitChange(round_, done);
    if (work_ == nullptr) return;
    (*work_)(member);
    --unfinished_;
    unfinished_.notify_one();
  }
}

void ThreadPool::Run(absl::FunctionRef<void(int)> work) {
  work_ = &work;
  unfinished_ = helpers_.size();
  ++round_;
  round_.notify_all();
  work(0);
  for (uint32_t left = unfinished_; left != 0; left = unfinished_)
    AwaitChange(unfinished_, left);
}

}  // namespace wildzero
