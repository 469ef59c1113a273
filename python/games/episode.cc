#include "python/games/episode.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "engine/nn/features/feature_set.h"
#include "engine/player/plies.h"
#include "engine/variants/catalog.h"
#include "engine/variants/start.h"

namespace wildzero {
namespace {

constexpr int kUsualMaxPlies = 400;

Color TeamOf(int seat) { return static_cast<Color>((seat % 2) ^ (seat / 2)); }

// Orthodox rules have a start even where the variant has none.
absl::StatusOr<std::string> StartOf(const Variant& variant) {
  const absl::Status playable = CheckPlayable(variant);
  if (playable.ok()) return "";
  ASSIGN_OR_RETURN(const VariantPtr usual, LoadShippedVariant(kDefaultVariant));
  if (usual->fingerprint() == variant.fingerprint()) return usual->start_fen();
  return BadInput(variant.name(), " starts from an empty board; give a fen");
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Task>> Task::Create(VariantPtr variant,
                                                         std::string fen,
                                                         int max_plies) {
  if (max_plies < 0) return BadInput("max_plies cannot be negative");
  if (fen.empty()) {
    ASSIGN_OR_RETURN(fen, StartOf(*variant));
  }
  const Rules& rules = variant->rules();
  ASSIGN_OR_RETURN(Encoder encoder, Encoder::Create(rules, StandardInputs()));
  return std::make_shared<const Task>(
      Task{std::move(variant), std::move(fen),
           max_plies > 0 ? max_plies : kUsualMaxPlies * rules.boards(),
           ActionSpace(rules, std::move(encoder))});
}

int Task::inputs() const { return actions.encoder().features().inputs.size(); }

int Task::most_active_inputs() const {
  return actions.encoder().features().slot_count;
}

absl::Status Episode::Reset() {
  const std::string fen =
      task_->fen.empty() ? DrawStart(*task_->variant, random_) : task_->fen;
  ASSIGN_OR_RETURN(play_, Playthrough::From(task_->variant, fen));
  plies_ = 0;
  RETURN_IF_ERROR(Settle());
  return terminated() ? BadInput("the game is over at its start, ", fen)
                      : absl::OkStatus();
}

int Episode::seat() const {
  const Game& game = play_->game();
  return 2 * game.board() + (game.chooser() ^ game.board());
}

float Episode::Reward(int seat) const {
  return ValueFor(TeamOf(seat), play_->game().outcome().result);
}

std::span<const FeatureIndex> Episode::InputsFor(int seat) const {
  if (task_->variant->rules().hides() &&
      TeamOf(seat) != play_->game().chooser())
    return {};
  return inputs_;
}

absl::StatusOr<Action> Episode::ChoiceOf(int64_t number) const {
  const auto found = std::ranges::find(numbers_, number);
  if (found != numbers_.end()) return choices_[found - numbers_.begin()];
  return BadInput("the action mask does not allow action ", number);
}

absl::Status Episode::Step(Action choice) {
  const Action action = play_->game().Attempt(choice);
  play_->Apply(action);
  if (EndsPly(play_->game(), action)) ++plies_;
  return Settle();
}

absl::Status Episode::Settle() {
  const Game& game = play_->game();
  while (game.at_chance() && !terminated())
    play_->Apply(game.RandomAction(random_));
  Inputs inputs;
  task_->actions.encoder().Encode(game, inputs);
  inputs_.clear();
  std::ranges::remove_copy(inputs.used(), std::back_inserter(inputs_), 0U);
  choices_.clear();
  if (!terminated() && !truncated()) {
    const ActionList choices = game.Choices();
    choices_.assign(choices.begin(), choices.end());
  }
  return task_->actions.Number(game, inputs.view, choices_, numbers_);
}

}  // namespace wildzero
