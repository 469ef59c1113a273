#include "trainer/coordinator/training_clock.h"

#include <algorithm>

namespace wildzero {
namespace {

constexpr size_t kLongestName = 300;
constexpr size_t kMostProcesses = 200000;

}  // namespace

void Attendance::Note(std::string_view process, absl::Duration now) {
  if (first_calls_.size() == kMostProcesses) first_calls_.clear();
  absl::Duration start =
      first_calls_.try_emplace(process.substr(0, kLongestName), now)
          .first->second;
  for (; !spans_.empty() && spans_.back().end >= start; spans_.pop_back())
    start = std::min(start, spans_.back().start);
  spans_.push_back({start, now + kGrace});
}

absl::Duration Attendance::SharedWith(const Attendance& other,
                                      absl::Duration now) const {
  absl::Duration shared;
  for (auto ours = spans_.begin(), theirs = other.spans_.begin();
       ours != spans_.end() && theirs != other.spans_.end();) {
    shared += std::max(std::min({ours->end, theirs->end, now}) -
                           std::max(ours->start, theirs->start),
                       absl::ZeroDuration());
    ++(ours->end < theirs->end ? ours : theirs);
  }
  return shared;
}

}  // namespace wildzero
