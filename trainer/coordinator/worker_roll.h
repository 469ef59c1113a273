// The workers that have been heard from lately.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/time/time.h"

namespace wildzero {

// Times are on any steady clock.
class WorkerRoll {
 public:
  void Note(std::string_view name, int threads, absl::Duration now) {
    name = name.substr(0, kLongestName);
    if (workers_.size() == kMostWorkers && !workers_.contains(name)) return;
    Entry& entry = workers_[name];
    threads_ -= entry.threads;
    entry = {now, std::clamp(threads, 1, kMostThreads)};
    threads_ += entry.threads;
  }

  // Forgets those that have fallen silent.
  int Count(absl::Duration now) {
    absl::erase_if(workers_, [&](const auto& worker) {
      const bool silent = now - worker.second.seen > kTimeout;
      if (silent) threads_ -= worker.second.threads;
      return silent;
    });
    return static_cast<int>(workers_.size());
  }

  int64_t threads() const { return threads_; }

 private:
  static constexpr absl::Duration kTimeout = absl::Seconds(15);
  static constexpr size_t kLongestName = 300;
  static constexpr size_t kMostWorkers = 100000;
  static constexpr int kMostThreads = 1024;

  struct Entry {
    absl::Duration seen;
    int threads = 0;
  };

  absl::flat_hash_map<std::string, Entry> workers_;
  int64_t threads_ = 0;
};

}  // namespace wildzero
