#include "engine/search/mcts/simulator.h"

#include <array>
#include <cmath>
#include <optional>
#include <type_traits>
#include <utility>

#include "engine/board/width_dispatch.h"
#include "engine/game/game_state.h"
#include "engine/game/plain_state.h"
#include "engine/game/verdicts.h"
#include "engine/search/mcts/look_ahead.h"
#include "engine/search/mcts/tree_policy.h"

namespace wildzero {
namespace {

// What a mate that has yet to be judged counts for, beside the net's value.
constexpr float kPendingMateShare = 0.8F;

template <typename State>
class SimulatorOf final : public Simulator {
  static constexpr bool kMayRoll =
      std::is_same_v<State, GameState<typename State::Bitboard>>;

 public:
  SimulatorOf(const State& root, Tree& tree, Evaluator& evaluator,
              const PuctSettings& settings)
      : root_(root),
        state_(root),
        tree_(tree),
        policy_(tree, root.position().rules(), settings),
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
    SimulateFrom(tree_.root(), first);
  }

  Totals Explore(std::span<const Action> way, Node& top,
                 int simulations) override {
    state_.RewindTo(root_);
    for (const Action action : way) LookAhead(state_, action);
    top_state_ = state_;
    Totals totals;
    do {
      state_.RewindTo(*top_state_);
      totals.total += SimulateFrom(top, nullptr);
    } while (++totals.simulations < simulations && !top.proven());
    return totals;
  }

 private:
  // Returns the value that it found, for White.
  [[gnu::noinline]] float SimulateFrom(Node& top, Node* first) {
    return WithBestInstructionsFor<typename State::Bitboard>(
        [&] { return SelectAndBackUp(top, first); });
  }

  float SelectAndBackUp(Node& top, Node* first) {
    depth_ = 0;
    Node* node = path_[0] = &top;
    if (first != nullptr) node = Descend(*first);
    while (node->visits > 0 && !node->proven() && depth_ + 1 < kMaxDepth) {
      if (node->child_count == 0 && ExpandOrPool(*node)) break;
      if (node->child_count == 0) break;  // A stalemate, or a full tree.
      node = Descend(policy_.Select(*node));
    }
    if (node->visits == 0) VisitLeaf(*node);
    return BackUp();
  }

  Node* Descend(Node& child) {
    LookAhead(state_, child.action);
    return path_[++depth_] = &child;
  }

  // A drawing stalemate is rare enough to be left for the second visit to find.
  void VisitLeaf(Node& leaf) {
    if (Settle(leaf, expander_.EncodeLeaf(state_))) return;
    leaf.value = ForWhite(state_, expander_.OpinionOfInputs());
    ++evaluations_;
    if constexpr (kMayRoll) HeedPendingMate(leaf);
  }

  void HeedPendingMate(Node& leaf) const {
    const Outcome mate =
        Verdicts<typename State::Bitboard>::PendingMate(state_);
    if (!mate.over()) return;
    leaf.value = std::lerp(leaf.value, WhiteValue(state_.rules(), mate),
                           kPendingMateShare);
  }

  // Returns whether the game is over.
  bool Settle(Node& node, Outcome outcome) const {
    if (!outcome.over()) return false;
    node.value = WhiteValue(state_.position().rules(), outcome);
    if (Proves(outcome)) node.proof = outcome.result;
    return true;
  }

  // A win proves nothing if another move may score more points, or if the other
  // board may end the game first.
  bool Proves(Outcome end) const {
    if (end.result == Result::kDraw) return true;
    const bool partial = state_.position().rules().teams.bonus_points &&
                         end.points() < Outcome::kMostPoints;
    return !partial && !MayHaveSkipped(root_, state_);
  }

  void Expand(Node& node) {
    state_.Branches(expander_.actions);
    if (expander_.actions.empty()) {
      Settle(node, state_.outcome());
    } else {
      expander_.AddChildren(state_, tree_, node);
    }
  }

  // Returns whether that gave `node` a new value, which ends the simulation.
  bool ExpandOrPool(Node& node) {
    if constexpr (kMayRoll) {
      if (policy_.dice() && state_.turn.stage == Stage::kDraw) {
        PoolDraw(node);
        return true;
      }
      if (node.pooled) {
        PoolRoll(node);
        return true;
      }
    }
    Expand(node);
    return false;
  }

  // Looks at every roll at once, since a mean of only some would be worse than
  // the net's guess.
  void PoolDraw(Node& node) {
    state_.Branches(expander_.actions);
    if (expander_.actions.empty()) {
      Settle(node, state_.outcome());
      return;
    }
    policy_.dice()->KeepOneFace(expander_.actions);
    expander_.AddChildren(state_, tree_, node);
    if (node.child_count == 0) return;
    policy_.dice()->PoolOutcomes(tree_.Children(node), node);
    before_roll_ = state_;
    for (Node& roll : tree_.Children(node)) {
      if (!roll.pooled) continue;
      state_.RewindTo(*before_roll_);
      state_.Apply(roll.action);
      if (PoolRoll(roll)) roll.visits = 1;
    }
    policy_.dice()->BackUp(tree_, node);
  }

  // Returns false if the tree is full.
  bool PoolRoll(Node& roll) {
    const int face = std::exchange(state_.turn.roll, Turn::kUnrolled);
    state_.Legal(expander_.actions);
    state_.turn.roll = face;
    if (expander_.actions.empty()) return Settle(roll, state_.outcome());
    expander_.AddChildren(state_, tree_, roll, policy_.dice()->temperature());
    if (roll.child_count == 0) return false;
    after_roll_ = state_;
    for (Node& move :
         policy_.dice()->TryFavourites(tree_.Children(roll), roll)) {
      state_.RewindTo(*after_roll_);
      LookAhead(state_, move.action);
      VisitLeaf(move);
      move.visits = 1;
    }
    policy_.dice()->BackUp(tree_, roll);
    return true;
  }

  // Returns the value that reaches the top.
  float BackUp() {
    Totals found{1, path_[depth_]->value};
    ++path_[depth_]->visits;
    for (int i = depth_ - 1; i >= 0; --i) {
      ++path_[i]->visits;
      found = policy_.BackUp(*path_[i], *path_[i + 1], found);
    }
    return found.total;
  }

  const State& root_;
  State state_;
  std::optional<State> top_state_;
  std::optional<State> before_roll_;
  std::optional<State> after_roll_;
  Tree& tree_;
  const TreePolicy<kMayRoll> policy_;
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
