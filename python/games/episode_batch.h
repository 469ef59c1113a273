// Many episodes, stepped together on several threads.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "python/games/episode.h"

namespace wildzero {

// For one caller at a time. An episode that ends begins again at once.
class EpisodeBatch {
 public:
  // Tables with a row for each episode, which hold zeros to begin with.
  struct Outputs {
    int8_t* observations;  // By input.
    int32_t* inputs;  // Those that are active, up to the most there can be.
    int8_t* masks;    // By action.
    int8_t* seats;
    float* rewards;  // By seat. These three are of the episode that ended.
    bool* terminated;
    bool* truncated;
  };

  EpisodeBatch(std::shared_ptr<const Task> task, int count, int threads);

  const Task& task() const { return *task_; }
  const std::vector<Episode>& episodes() const { return episodes_; }

  // The games do not depend on the threads.
  void Seed(uint64_t seed);
  absl::Status Reset(const Outputs& outputs);
  // If any of `numbers` is not allowed, no episode changes.
  absl::Status Step(std::span<const int64_t> numbers, const Outputs& outputs);

 private:
  // Changes each episode, and then writes what its chooser sees.
  absl::Status Advance(absl::FunctionRef<absl::Status(size_t)> change,
                       const Outputs& outputs);
  void Show(size_t index, const Outputs& outputs) const;

  const std::shared_ptr<const Task> task_;
  const int threads_;
  std::vector<Episode> episodes_;
};

}  // namespace wildzero
