// One simulation of Monte Carlo tree search: select, expand, evaluate, back up.
// This is the one loop that is compiled for each kind of game.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/game/game.h"
#include "engine/game/hidden/belief_tracker.h"
#include "engine/nn/evaluator.h"
#include "engine/search/mcts/tree.h"

namespace wildzero {

// SearchConfig in proto/config.proto explains these.
struct PuctSettings {
  float exploration = 1.5F;
  float exploration_growth = 0;
  float first_play_penalty = 0.2F;
  float policy_temperature = 1;
  // See DiceNodes. It makes a simulation cost several evaluations.
  bool pools_rolls = false;
};

class Simulator {
 public:
  // The arguments must outlive it. Nothing may be hidden from the chooser of a
  // position that it searches.
  static std::unique_ptr<Simulator> Create(const Game& game, Tree& tree,
                                           Evaluator& evaluator,
                                           const PuctSettings& settings);
  // For a chooser from whom something is. It clears the tree for each search,
  // and the root's children are the game's Choices(). A move that lets a single
  // enemy piece mate, from whatever square, counts as lost by `ambush_chance`.
  static std::unique_ptr<Simulator> Create(BeliefRef belief, Tree& tree,
                                           Evaluator& evaluator,
                                           const PuctSettings& settings,
                                           float ambush_chance = 0);
  virtual ~Simulator() = default;

  // Begins a search of the game as it now stands, for which the tree's root
  // must stand. The game must have a legal move, and is searched even if a draw
  // could be claimed. Returns the net's opinion, for the side to move.
  virtual Wdl PrepareRoot() = 0;
  // Goes through `first`, a child of the root, or by PUCT if that is null.
  // With nothing hidden, allocates nothing.
  virtual void Simulate(Node* first) = 0;

  struct Totals {
    int simulations = 0;
    float total = 0;  // Of their values, for White.
  };
  // Simulates from `top`, to which `way` leads from the root, until it is
  // proven or has had `simulations`. Touches nothing above it. With hidden
  // pieces, it does nothing.
  virtual Totals Explore(std::span<const Action> /*way*/, Node& /*top*/,
                         int /*simulations*/) {
    return {};
  }

  // The simulations that ended by asking the net for a value.
  int64_t evaluations() const { return evaluations_; }

 protected:
  int64_t evaluations_ = 0;
};

}  // namespace wildzero
