#include "engine/search/simulator.h"

#include <array>
#include <limits>

#include "engine/game/general_state.h"
#include "engine/game/plain_state.h"
#include "engine/search/selection.h"

namespace wildzero {
namespace {

// The outcome that has had the fewest visits for its probability. This samples
// chance without the noise of independent draws.
Node& SelectOutcome(std::span<Node> outcomes, const Node& parent) {
  const auto visits = static_cast<float>(parent.visits);
  // Ties go round from a place that differs between nodes, to favour no face.
  const size_t first = Scramble(parent.first_child) % outcomes.size();
  Node* best = nullptr;
  float most_owed = -std::numeric_limits<float>::infinity();
  for (size_t i = 0; i < outcomes.size(); ++i) {
    Node& outcome = outcomes[(first + i) % outcomes.size()];
    const float owed =
        outcome.prior * visits - static_cast<float>(outcome.visits);
    if (owed > most_owed) {
      most_owed = owed;
      best = &outcome;
    }
  }
  return *best;
}

template <typename State>
class SimulatorOf final : public Simulator {
 public:
  SimulatorOf(const State& root, Tree& tree, Evaluator& evaluator,
              const PuctSettings& settings)
      : root_(root),
        state_(root),
        tree_(tree),
        settings_(settings),
        expander_(evaluator, settings) {}

  Wdl PrepareRoot() override {
    state_ = root_;
    state_.RewindTo(root_);  // So that simulations need no memory.
    const Wdl opinion = expander_.Opinion(state_);
    Node& root = tree_.root();
    if (root.child_count == 0) {
      root.value = ForWhite(state_, opinion);
      root.visits = 1;
      Expand(root);
    }
    return opinion;
  }

  void Simulate(Node* first) override {
    state_.RewindTo(root_);
    depth_ = 0;
    Node* node = path_[0] = &tree_.root();
    if (first != nullptr) node = Descend(*first);
    while (node->visits > 0 && !node->proven() && depth_ + 1 < kMaxDepth) {
      if (node->child_count == 0) Expand(*node);
      if (node->child_count == 0) break;  // A stalemate, or a full tree.
      const std::span<Node> children = tree_.Children(*node);
      node = Descend(node->chance ? SelectOutcome(children, *node)
                                  : SelectMove(children, *node, settings_));
    }
    if (node->visits == 0) VisitLeaf(*node);
    BackUp();
  }

 private:
  Node* Descend(Node& child) {
    state_.Apply(child.action);
    return path_[++depth_] = &child;
  }

  // A drawing stalemate is rare enough to be left for the second visit to find.
  void VisitLeaf(Node& leaf) {
    if (Settle(leaf, state_.Assess(expander_.inputs))) return;
    leaf.value = ForWhite(state_, expander_.OpinionOfInputs());
    ++evaluations_;
  }

  // Returns whether the game is over.
  static bool Settle(Node& node, Outcome outcome) {
    node.proof = outcome.result;
    if (outcome.over()) node.value = ValueFor(kWhite, outcome.result);
    return outcome.over();
  }

  void Expand(Node& node) {
    state_.Branches(expander_.actions);
    if (expander_.actions.empty()) {
      Settle(node, state_.outcome());
    } else {
      expander_.AddChildren(state_, tree_, node);
    }
  }

  void BackUp() {
    const float value = path_[depth_]->value;
    ++path_[depth_]->visits;
    for (int i = depth_ - 1; i >= 0; --i) {
      Node& node = *path_[i];
      ++node.visits;
      if (node.proven()) continue;
      node.value += (value - node.value) / static_cast<float>(node.visits);
      if (path_[i + 1]->proven()) tree_.TryToProve(node);
    }
  }

  const State& root_;
  State state_;
  Tree& tree_;
  const PuctSettings settings_;
  Expander expander_;
  int depth_ = 0;
  std::array<Node*, kMaxDepth> path_;
};

}  // namespace

std::unique_ptr<Simulator> Simulator::Create(const Game& game, Tree& tree,
                                             Evaluator& evaluator,
                                             const PuctSettings& settings) {
  return std::visit(
      [&]<typename State>(const State* state) -> std::unique_ptr<Simulator> {
        return std::make_unique<SimulatorOf<State>>(*state, tree, evaluator,
                                                    settings);
      },
      game.state());
}

}  // namespace wildzero
