#include "engine/search/mcts/soft_minimax.h"

#include <cmath>

namespace wildzero {
namespace {

// These two best foretell the results of games. The best of fewer visits is
// mostly the net's luckiest error.
constexpr uint32_t kLeastVisits = 5;
constexpr float kSharpness = 10;

float WeightOf(const Node& parent, const Node& child, float value_for_white) {
  if (parent.chance) return child.prior;
  const float value = FlipForBlack(parent.chooser, value_for_white);
  return static_cast<float>(child.visits) * std::exp(kSharpness * value);
}

}  // namespace

float SoftMinimax(const Tree& tree, const Node& node) {
  if (node.visits < kLeastVisits || node.proven()) return node.value;
  const std::span<const Node> children = tree.Children(node);
  float weights = 0;
  float total = 0;
  for (const Node& child :
       node.chance ? children : children.first(node.tried)) {
    if (child.visits == 0) continue;
    const float value = SoftMinimax(tree, child);
    const float weight = WeightOf(node, child, value);
    weights += weight;
    total += weight * value;
  }
  return weights > 0 ? total / weights : node.value;
}

}  // namespace wildzero
