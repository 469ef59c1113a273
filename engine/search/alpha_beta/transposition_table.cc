#include "engine/search/alpha_beta/transposition_table.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <new>

namespace wildzero {
namespace {

constexpr int kBucketsPerNode = 4;
constexpr int kLeastBuckets = 1024;
constexpr int kKeyShift = 16;
// An entry replaces one about the same position that is this much deeper.
constexpr int kDepthGivenUp = 3;
constexpr int kDepthPerAge = 4;

int DepthIn(uint64_t label) { return static_cast<int>(label >> 8 & 255); }
int AgeIn(uint64_t label) { return static_cast<int>(label >> 2 & 63); }
bool IsFor(uint64_t label, uint64_t key) {
  return (label ^ key) >> kKeyShift == 0;
}
Action MoveIn(uint64_t data) { return Action(static_cast<uint32_t>(data)); }

uint64_t Pack(Score score) { return static_cast<uint16_t>(score); }

uint64_t Load(const std::atomic<uint64_t>& word) {
  return word.load(std::memory_order_relaxed);
}

}  // namespace

// Mapped memory is zero, and costs nothing until it is used. A table that the
// machine cannot give is halved.
TranspositionTable::TranspositionTable(int megabytes)
    : capacity_((uint64_t{1} << 20) / sizeof(Bucket) * megabytes) {
  for (; capacity_ > 0; capacity_ /= 2) {
    void* memory =
        mmap(nullptr, capacity_ * sizeof(Bucket), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) continue;
    madvise(memory, capacity_ * sizeof(Bucket), MADV_HUGEPAGE);
    buckets_ = static_cast<Bucket*>(memory);
    return;
  }
  throw std::bad_alloc();
}

TranspositionTable::~TranspositionTable() {
  munmap(buckets_, capacity_ * sizeof(Bucket));
}

void TranspositionTable::Clear() {
  std::memset(static_cast<void*>(buckets_), 0, size_ * sizeof(Bucket));
  size_ = 1;
  age_ = 0;
}

void TranspositionTable::BeginSearch(double nodes) {
  age_ = (age_ + 1) % kAges;
  const auto wanted = static_cast<uint64_t>(std::min(
      nodes * kBucketsPerNode + kLeastBuckets, static_cast<double>(capacity_)));
  if (size_ < wanted / 2) size_ = wanted;
}

TableEntry TranspositionTable::Find(uint64_t key, int ply) const {
  for (const Slot& slot : BucketOf(key)) {
    const uint64_t data = Load(slot.data);
    const uint64_t label = Load(slot.label) ^ data;
    if (!IsFor(label, key)) continue;
    return {.move = MoveIn(data),
            .score = Deeper(static_cast<int16_t>(data >> 32), -ply),
            .raw_eval = static_cast<int16_t>(data >> 48),
            .depth = DepthIn(label),
            .bound = static_cast<TableEntry::Bound>(label & 3)};
  }
  return {};
}

void TranspositionTable::Store(uint64_t key, int ply, TableEntry entry) {
  Slot* victim = BucketOf(key).data();
  int least_worth = std::numeric_limits<int>::max();
  for (Slot& slot : BucketOf(key)) {
    const uint64_t data = Load(slot.data);
    const uint64_t label = Load(slot.label) ^ data;
    const int age = (age_ - AgeIn(label)) & (kAges - 1);
    if (IsFor(label, key)) {
      if (age == 0 && entry.bound != TableEntry::kExact &&
          DepthIn(label) > entry.depth + kDepthGivenUp)
        return;
      if (entry.move == kNoMove) entry.move = MoveIn(data);
      victim = &slot;
      break;
    }
    const int worth = label == 0 ? -kAges * kDepthPerAge
                                 : DepthIn(label) - kDepthPerAge * age;
    if (worth < least_worth) {
      least_worth = worth;
      victim = &slot;
    }
  }
  const uint64_t data = entry.move.bits() |
                        Pack(Deeper(entry.score, ply)) << 32 |
                        Pack(entry.raw_eval) << 48;
  const uint64_t label = key >> kKeyShift << kKeyShift | entry.depth << 8 |
                         age_ << 2 | entry.bound;
  victim->data.store(data, std::memory_order_relaxed);
  victim->label.store(label ^ data, std::memory_order_relaxed);
}

}  // namespace wildzero
