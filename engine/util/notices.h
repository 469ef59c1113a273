// Messages from long-running work, without floods of repeats.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/synchronization/mutex.h"
#include "engine/util/stopwatch.h"

namespace wildzero {

// Thread-safe.
class Notices {
 public:
  using Sink = std::function<void(std::string_view)>;

  // `sink` is called by one thread at a time. Null discards everything.
  explicit Notices(Sink sink = nullptr) : sink_(std::move(sink)) {}

  // Passes on one message of each topic a minute.
  void Say(std::string_view topic, std::string_view message) {
    const absl::MutexLock lock(mutex_);
    const auto [last, is_new] = last_said_.try_emplace(topic);
    if (!is_new && last->second.Elapsed() < absl::Minutes(1)) return;
    last->second.Restart();
    if (sink_) sink_(message);
  }

 private:
  const Sink sink_;
  absl::Mutex mutex_;
  absl::flat_hash_map<std::string, Stopwatch> last_said_
      ABSL_GUARDED_BY(mutex_);
};

}  // namespace wildzero
