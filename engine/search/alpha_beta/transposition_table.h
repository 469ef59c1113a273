// What alpha-beta has found out about positions, shared between threads.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "engine/rules/action.h"
#include "engine/search/alpha_beta/score.h"

namespace wildzero {

inline constexpr Action kNoMove(~uint32_t{0});

struct TableEntry {
  enum Bound : uint8_t { kNoBound, kUpperBound, kLowerBound, kExact };

  bool IsAtLeast(Score least) const {
    return (bound & kLowerBound) != 0 && score >= least;
  }
  bool IsAtMost(Score most) const {
    return (bound & kUpperBound) != 0 && score <= most;
  }

  Action move = kNoMove;
  Score score = 0;
  Score raw_eval = kNoScore;  // The static one, without correction.
  int depth = 0;
  Bound bound = kNoBound;
};

// Without locks: a slot that two threads wrote at once matches no key.
class TranspositionTable {
 public:
  explicit TranspositionTable(int megabytes);
  TranspositionTable(const TranspositionTable&) = delete;
  TranspositionTable& operator=(const TranspositionTable&) = delete;
  ~TranspositionTable();

  // These two are for when no search runs.
  void Clear();
  // Entries of earlier searches are the first to be replaced. Memory is slow
  // to touch for the first time, so the table takes only what some moves of
  // this many nodes would fill. It forgets all when it must take more.
  void BeginSearch(double nodes);

  void Prefetch(uint64_t key) const { __builtin_prefetch(&BucketOf(key)); }
  // The position is `ply` plies from the root, from which wins are counted.
  TableEntry Find(uint64_t key, int ply) const;
  void Store(uint64_t key, int ply, TableEntry entry);

 private:
  static constexpr int kAges = 64;

  struct Slot {
    // The key's high 48 bits, the depth, bound and age; XORed with `data`.
    std::atomic<uint64_t> label;
    std::atomic<uint64_t> data;  // The move, score and evaluation.
  };
  using Bucket = std::array<Slot, 4>;

  Bucket& BucketOf(uint64_t key) const {
    return buckets_[static_cast<uint32_t>(key) * size_ >> 32];
  }

  uint64_t capacity_;  // In buckets.
  uint64_t size_ = 1;
  Bucket* buckets_ = nullptr;
  int age_ = 0;
};

}  // namespace wildzero
