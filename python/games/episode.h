// A game as reinforcement learning sees it: seats, numbered actions and
// rewards.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/notation/playthrough.h"
#include "python/games/action_space.h"

namespace wildzero {

// What episodes share. Immutable.
struct Task {
  // With a `fen` of "", games begin as the variant draws them. With `max_plies`
  // of 0, they are cut short as those of a match are.
  static absl::StatusOr<std::shared_ptr<const Task>> Create(VariantPtr variant,
                                                            std::string fen,
                                                            int max_plies);

  // White and Black, and then those of the second board.
  int seats() const { return 2 * variant->rules().boards(); }
  int inputs() const;
  int most_active_inputs() const;

  VariantPtr variant;
  std::string fen;
  int max_plies;
  ActionSpace actions;
};

// Chance acts by itself, so that a seat is to choose until the game ends.
class Episode {
 public:
  Episode(std::shared_ptr<const Task> task, uint64_t seed)
      : task_(std::move(task)), random_(seed) {}

  void Seed(uint64_t seed) { random_.seed(seed); }
  // All below need this to have been called.
  absl::Status Reset();

  const Playthrough& play() const { return *play_; }
  // The one to choose. It stays so after a try that is refused.
  int seat() const;
  bool terminated() const { return play_->game().outcome().over(); }
  bool truncated() const { return !terminated() && plies_ >= task_->max_plies; }
  // 1 or -1 for the seat's team once the game is decided, and otherwise 0.
  float Reward(int seat) const;

  // The net's inputs, without the empty ones. They show only what the chooser's
  // team may know, so under rules that hide anything the others get none.
  std::span<const FeatureIndex> InputsFor(int seat) const;
  // Of the chooser's choices; none once the game has ended.
  std::span<const int> numbers() const { return numbers_; }
  std::span<const Action> choices() const { return choices_; }

  absl::StatusOr<Action> ChoiceOf(int64_t number) const;
  absl::Status Step(Action choice);

 private:
  absl::Status Settle();

  std::shared_ptr<const Task> task_;
  Random random_;
  std::optional<Playthrough> play_;
  int plies_ = 0;
  std::vector<FeatureIndex> inputs_;
  std::vector<Action> choices_;
  std::vector<int> numbers_;
};

}  // namespace wildzero
