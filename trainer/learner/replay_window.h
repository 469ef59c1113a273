// The decoded games from which batches are drawn.
#pragma once

#include <cstdint>
#include <deque>
#include <shared_mutex>

#include "engine/util/random.h"
#include "trainer/learner/samples.h"

namespace wildzero {

// Thread-safe. Evicts whole games, oldest first.
class ReplayWindow {
 public:
  struct Size {
    int64_t positions = 0;  // Searched moves.
    int64_t samples = 0;    // Those, and the moments before a roll.
    int64_t bytes = 0;
    // Whether the last game to leave did so for lack of memory.
    bool cramped = false;
  };

  // Then evicts what it can without falling below `max_positions`, and what it
  // must to stay within `max_bytes`.
  void Add(Samples game, int64_t positions, int64_t max_positions,
           int64_t max_bytes);

  // Draws with replacement. The window must not be empty.
  void Draw(int count, Random& random, Samples& batch) const;

  Size size() const;

 private:
  struct Entry {
    Samples samples;
    int64_t positions;
  };

  mutable std::shared_mutex mutex_;
  std::deque<Entry> games_;
  // For each game, the count of all samples ever added before it.
  std::deque<int64_t> starts_;
  Size size_;
};

}  // namespace wildzero
