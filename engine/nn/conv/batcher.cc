#include "engine/nn/conv/batcher.h"

#include <algorithm>
#include <chrono>
#include <utility>

namespace wildzero {
namespace {

// Some askers may be idle, as a player is on its opponent's turn.
constexpr std::chrono::microseconds kLongestGathering(500);

}  // namespace

void Batcher::AddAskers(int change) {
  const std::lock_guard lock(mutex_);
  askers_ += change;
}

bool Batcher::HasEnough() const {
  return std::ssize(waiting_) >=
         std::min(askers_ - being_answered_, askers_ / lanes_);
}

void Batcher::Ask(Question question) {
  Waiter self{question};
  std::unique_lock lock(mutex_);
  waiting_.push_back(&self);
  if (gathering_ && HasEnough()) enough_.notify_one();
  while (!self.answered) {
    if (self.taken || gathering_ || running_ == lanes_) {
      self.wake.wait(lock);
    } else {
      RunBatch(lock);
    }
  }
}

void Batcher::RunBatch(std::unique_lock<std::mutex>& lock) {
  gathering_ = true;
  enough_.wait_for(lock, kLongestGathering, [&] { return HasEnough(); });
  gathering_ = false;
  const std::vector<Waiter*> batch = std::exchange(waiting_, {});
  std::vector<Question> questions;
  for (Waiter* waiter : batch) {
    waiter->taken = true;
    questions.push_back(waiter->question);
  }
  ++running_;
  being_answered_ += static_cast<int>(batch.size());
  lock.unlock();
  answerer_(questions);
  lock.lock();
  --running_;
  being_answered_ -= static_cast<int>(batch.size());
  for (Waiter* waiter : batch) {
    waiter->answered = true;
    waiter->wake.notify_one();
  }
  if (!waiting_.empty()) waiting_.front()->wake.notify_one();
}

}  // namespace wildzero
