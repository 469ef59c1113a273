// A game together with the way that it came about.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "engine/game/game.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"

namespace wildzero {

class Playthrough {
 public:
  static absl::StatusOr<Playthrough> From(VariantPtr variant,
                                          std::string_view fen) {
    ASSIGN_OR_RETURN(std::unique_ptr<Game> start, NewGame(*variant, fen));
    return Playthrough(std::move(variant), std::move(start));
  }

  const VariantPtr& variant() const { return variant_; }
  const Game& start() const { return *start_; }
  const std::string& start_fen() const { return start_fen_; }
  const std::vector<Action>& actions() const { return actions_; }
  const Game& game() const { return *game_; }

  // The moves and drops among the actions.
  int plies() const {
    return static_cast<int>(std::ranges::count_if(actions_, &Action::is_move));
  }

  // As Game::Apply().
  void Apply(Action action) {
    game_->Apply(action);
    actions_.push_back(action);
  }

 private:
  Playthrough(VariantPtr variant, std::unique_ptr<Game> start)
      : variant_(std::move(variant)),
        start_(std::move(start)),
        start_fen_(FenOf(*start_)),
        game_(start_->Clone()) {}

  VariantPtr variant_;
  std::unique_ptr<Game> start_;
  std::string start_fen_;
  std::vector<Action> actions_;
  std::unique_ptr<Game> game_;
};

}  // namespace wildzero
