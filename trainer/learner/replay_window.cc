#include "trainer/learner/replay_window.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace wildzero {

void ReplayWindow::Add(Samples game, int64_t positions, int64_t max_positions,
                       int64_t max_bytes) {
  if (game.size() == 0) return;
  const std::lock_guard lock(mutex_);
  starts_.push_back(starts_.empty() ? 0 : starts_.front() + size_.samples);
  size_.positions += positions;
  size_.samples += std::ssize(game);
  size_.bytes += static_cast<int64_t>(game.bytes());
  games_.push_back({std::move(game), positions});
  while (games_.size() > 1 &&
         (size_.positions - games_.front().positions >= max_positions ||
          size_.bytes > max_bytes)) {
    const Entry& oldest = games_.front();
    size_.positions -= oldest.positions;
    size_.samples -= std::ssize(oldest.samples);
    size_.bytes -= static_cast<int64_t>(oldest.samples.bytes());
    size_.cramped = size_.positions < max_positions;
    games_.pop_front();
    starts_.pop_front();
  }
}

void ReplayWindow::Draw(int count, Random& random, Samples& batch) const {
  const std::shared_lock lock(mutex_);
  // Finding all before copying any lets their cache misses overlap.
  std::vector<std::pair<const Samples*, int64_t>> places(count);
  for (auto& [game, index] : places) {
    const int64_t number =
        starts_.front() + absl::Uniform<int64_t>(random, 0, size_.samples);
    const auto start = std::ranges::upper_bound(starts_, number) - 1;
    game = &games_[start - starts_.begin()].samples;
    index = number - *start;
  }
  std::vector<Sample> samples;
  samples.reserve(count);
  for (const auto& [game, index] : places) samples.push_back((*game)[index]);
  batch.Clear();
  for (const Sample& sample : samples) batch.Add(sample);
}

ReplayWindow::Size ReplayWindow::size() const {
  const std::lock_guard lock(mutex_);
  return size_;
}

}  // namespace wildzero
