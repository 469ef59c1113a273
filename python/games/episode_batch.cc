#include "python/games/episode_batch.h"

#include <algorithm>
#include <utility>

#include "engine/util/threads.h"

namespace wildzero {

EpisodeBatch::EpisodeBatch(std::shared_ptr<const Task> task, int count,
                           int threads)
    : task_(std::move(task)), threads_(std::min(threads, count)) {
  for (int i = 0; i < count; ++i) episodes_.emplace_back(task_, i);
}

void EpisodeBatch::Seed(uint64_t seed) {
  for (size_t i = 0; i < episodes_.size(); ++i)
    episodes_[i].Seed(SubSeed(seed, i));
}

absl::Status EpisodeBatch::Reset(const Outputs& outputs) {
  return Advance([&](size_t i) { return episodes_[i].Reset(); }, outputs);
}

absl::Status EpisodeBatch::Step(std::span<const int64_t> numbers,
                                const Outputs& outputs) {
  if (numbers.size() != episodes_.size())
    return BadInput("give ", episodes_.size(), " actions, one for each game");
  std::vector<Action> choices;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const absl::StatusOr<Action> choice = episodes_[i].ChoiceOf(numbers[i]);
    if (!choice.ok()) return In(absl::StrCat("game ", i), choice.status());
    choices.push_back(*choice);
  }
  const auto step = [&](size_t i) {
    Episode& episode = episodes_[i];
    RETURN_IF_ERROR(episode.Step(choices[i]));
    if (!episode.choices().empty()) return absl::OkStatus();
    outputs.terminated[i] = episode.terminated();
    outputs.truncated[i] = episode.truncated();
    for (int seat = 0; seat < task_->seats(); ++seat)
      outputs.rewards[i * task_->seats() + seat] = episode.Reward(seat);
    return episode.Reset();
  };
  return Advance(step, outputs);
}

absl::Status EpisodeBatch::Advance(
    absl::FunctionRef<absl::Status(size_t)> change, const Outputs& outputs) {
  std::vector<absl::Status> statuses(threads_);
  RunOnThreads(threads_, [&](int thread) {
    const size_t end = episodes_.size() * (thread + 1) / threads_;
    for (size_t i = episodes_.size() * thread / threads_; i < end; ++i) {
      const absl::Status status = change(i);
      if (status.ok()) Show(i, outputs);
      statuses[thread].Update(status);
    }
  });
  for (const absl::Status& status : statuses) RETURN_IF_ERROR(status);
  return absl::OkStatus();
}

void EpisodeBatch::Show(size_t index, const Outputs& outputs) const {
  const Episode& episode = episodes_[index];
  const std::span<const FeatureIndex> rows = episode.InputsFor(episode.seat());
  std::ranges::copy(rows, outputs.inputs + index * task_->most_active_inputs());
  for (const FeatureIndex row : rows)
    outputs.observations[index * task_->inputs() + row] = 1;
  for (const int number : episode.numbers())
    outputs.masks[index * task_->actions.size() + number] = 1;
  outputs.seats[index] = static_cast<int8_t>(episode.seat());
}

}  // namespace wildzero
