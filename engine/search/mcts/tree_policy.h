// The way down a tree and back up it, for one thread or for several.
#pragma once

#include <optional>
#include <span>

#include "engine/search/mcts/dice_nodes.h"
#include "engine/search/mcts/selection.h"

namespace wildzero {

// Games that cannot have dice pay no test for them.
template <bool MayRoll>
class TreePolicy {
 public:
  // The references must outlive it.
  TreePolicy(Tree& tree, const Rules& rules, const PuctSettings& settings)
      : tree_(tree),
        settings_(settings),
        dice_(DiceNodes::For(rules, settings)) {}

  // Nothing unless rolls are pooled.
  const std::optional<DiceNodes>& dice() const { return dice_; }

  Node& Select(Node& node) const {
    const std::span<Node> children = tree_.Children(node);
    return MayRoll && dice_ ? dice_->Select(children, node)
                            : SelectChild(children, node, settings_);
  }

  // Gives `node`, whose visits count them already, the values that simulations
  // `found` through `child`. Returns what its parent gets: from a pooled node,
  // that is its own value.
  Simulator::Totals BackUp(Node& node, const Node& child,
                           Simulator::Totals found) const {
    if (node.proven()) return found;
    const auto simulations = static_cast<float>(found.simulations);
    if (MayRoll && node.pooled) {
      dice_->BackUp(tree_, node);
      return {found.simulations, simulations * node.value};
    }
    node.value += (found.total - simulations * node.value) /
                  static_cast<float>(node.visits);
    if (child.proven()) tree_.TryToProve(node);
    return found;
  }

 private:
  Tree& tree_;
  const PuctSettings settings_;
  const std::optional<DiceNodes> dice_;
};

}  // namespace wildzero
