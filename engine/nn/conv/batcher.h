// Gathers the questions of searches on many threads into batches.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "engine/nn/evaluator.h"

namespace wildzero {

// Thread-safe. It has no thread of its own: one of those that ask answers for
// all.
class Batcher {
 public:
  struct Answer {
    Wdl wdl;
    std::vector<float> cells;
  };
  struct Question {
    std::span<const FeatureIndex> inputs;
    Answer* answer;
  };
  using Answerer = std::function<void(std::span<const Question>)>;

  // At most `lanes` calls of `answerer` run at once.
  Batcher(Answerer answerer, int lanes)
      : answerer_(std::move(answerer)), lanes_(lanes) {}

  // Counts those who may ask, so that a batch does not wait for more.
  void AddAskers(int change);
  // Returns once the question is answered.
  void Ask(Question question);

 private:
  struct Waiter {
    Question question;
    bool taken = false;
    bool answered = false;
    std::condition_variable wake = {};
  };

  bool HasEnough() const;
  void RunBatch(std::unique_lock<std::mutex>& lock);

  const Answerer answerer_;
  const int lanes_;
  std::mutex mutex_;
  std::condition_variable enough_;
  std::vector<Waiter*> waiting_;
  int askers_ = 0;
  int being_answered_ = 0;
  int running_ = 0;
  bool gathering_ = false;
};

}  // namespace wildzero
