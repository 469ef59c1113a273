// A die or a card only says which kinds of piece may move, so many rolls allow
// the same move. Where rolls are *pooled*, a chance node has one child for all
// faces, and a second if the opponent may choose the move. Such a child has
// each legal move once, so that the faces share what is known of it.
#pragma once

#include <optional>
#include <span>

#include "engine/rules/rules.h"
#include "engine/search/mcts/simulator.h"
#include "engine/search/mcts/tree.h"

namespace wildzero {

// The tried children of a pooled roll come first.
class DiceNodes {
 public:
  // Nothing unless the settings ask for pooling, and the rules allow it.
  // `rules` must outlive it.
  static std::optional<DiceNodes> For(const Rules& rules,
                                      const PuctSettings& settings);

  // Leaves, of a draw's outcomes, those that get a node.
  void KeepOneFace(ActionList& outcomes) const;
  // Makes the nodes of that face stand for all.
  void PoolOutcomes(std::span<Node> outcomes, Node& parent) const;

  // For the policy of a pooled roll.
  float temperature() const { return settings_.policy_temperature; }
  // Counts the likeliest move of each face as tried. The caller visits them.
  std::span<Node> TryFavourites(std::span<Node> moves, Node& roll) const;

  // For any node. A pooled roll takes the faces in turn, and PUCT chooses among
  // the moves of one.
  Node& Select(std::span<Node> children, Node& parent) const;
  // Gives a pooled node its expected value, and any proof that follows.
  void BackUp(Tree& tree, Node& node) const;

 private:
  DiceNodes(std::span<const KindSet> faces, const PuctSettings& settings);

  void BackUpRoll(std::span<const Node> moves, Node& roll) const;

  std::span<const KindSet> faces_;
  Square widest_face_;
  PuctSettings settings_;
};

}  // namespace wildzero
