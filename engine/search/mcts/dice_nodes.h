// Where a die only says which kinds of piece may move, many rolls allow the
// same move. A *pooled* node stands for the position before the roll, and has
// each legal move as a child once, so that all rolls share what is known of it.
#pragma once

#include <optional>
#include <span>

#include "engine/rules/rules.h"
#include "engine/search/mcts/simulator.h"
#include "engine/search/mcts/tree.h"

namespace wildzero {

// `moves` are always the children of `parent`, with the tried ones first.
class DiceNodes {
 public:
  // Nothing if the rules have no die, or more to a turn than a roll and a move.
  // `rules` must outlive it.
  static std::optional<DiceNodes> For(const Rules& rules,
                                      const PuctSettings& settings);

  // The face for which the policy is asked about all moves, and how flat that
  // policy is made.
  int widest_face() const;
  float temperature() const { return settings_.policy_temperature; }

  // Counts the likeliest move of each roll as tried. The caller visits them.
  std::span<Node> TryFavourites(std::span<Node> moves, Node& parent) const;
  // Takes the rolls in turn, and chooses among a roll's moves by PUCT. It
  // serves the few nodes that are not pooled too.
  Node& Select(std::span<Node> moves, Node& parent) const;
  // Gives `parent` the mean of its rolls' values, and any proof that follows.
  void BackUp(std::span<const Node> moves, Node& parent) const;

 private:
  DiceNodes(std::span<const KindSet> faces, const PuctSettings& settings);

  std::span<const KindSet> faces_;
  PuctSettings settings_;
};

}  // namespace wildzero
