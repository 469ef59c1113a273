#include "engine/search/mcts/simulator.h"

#include <array>
#include <optional>
#include <type_traits>

#include "engine/board/width_dispatch.h"
#include "engine/game/game_state.h"
#include "engine/game/plain_state.h"
#include "engine/search/mcts/dice_nodes.h"
#include "engine/search/mcts/selection.h"

namespace wildzero {
namespace {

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
        settings_(settings),
        dice_(DiceNodes::For(root.position().rules(), settings)),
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
    for (const Action action : way) Play(action);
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
      node = Descend(Select(*node));
    }
    if (node->visits == 0) VisitLeaf(*node);
    return BackUp();
  }

  Node& Select(Node& node) {
    const std::span<Node> children = tree_.Children(node);
    return kMayRoll && dice_ ? dice_->Select(children, node)
                             : SelectChild(children, node, settings_);
  }

  // A pooled node's move needs no roll.
  void Play(Action action) {
    if constexpr (kMayRoll) {
      if (dice_ && !action.is_chance()) state_.turn.stage = Stage::kMove;
    }
    state_.Apply(action);
  }

  Node* Descend(Node& child) {
    Play(child.action);
    return path_[++depth_] = &child;
  }

  // A drawing stalemate is rare enough to be left for the second visit to find.
  void VisitLeaf(Node& leaf) {
    if (Settle(leaf, expander_.EncodeLeaf(state_))) return;
    leaf.value = ForWhite(state_, expander_.OpinionOfInputs());
    ++evaluations_;
  }

  // Returns whether the game is over. A win for fewer points than the most
  // proves nothing, since another move may score more.
  bool Settle(Node& node, Outcome outcome) const {
    const Rules& rules = state_.position().rules();
    const bool partial = rules.teams.bonus_points && outcome.points() > 0 &&
                         outcome.points() < Outcome::kMostPoints;
    node.proof = partial ? Result::kOngoing : outcome.result;
    if (outcome.over()) node.value = WhiteValue(rules, outcome);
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

  // Returns whether that gave `node` a new value, which ends the simulation.
  bool ExpandOrPool(Node& node) {
    if constexpr (kMayRoll) {
      if (dice_ && state_.at_chance()) {
        Pool(node);
        return true;
      }
    }
    Expand(node);
    return false;
  }

  // Evaluates a move for every roll at once, since a mean of only some rolls
  // would be worse than the net's guess.
  void Pool(Node& node) {
    state_.turn.stage = Stage::kMove;
    state_.Legal(expander_.actions);
    if (expander_.actions.empty()) {
      Settle(node, state_.outcome());
      return;
    }
    state_.turn.roll = dice_->widest_face();
    expander_.AddChildren(state_, tree_, node, dice_->temperature());
    if (node.child_count == 0) return;
    node.chance = node.pooled = true;
    pooled_state_ = state_;
    for (Node& move : dice_->TryFavourites(tree_.Children(node), node)) {
      state_.RewindTo(*pooled_state_);
      state_.Apply(move.action);
      VisitLeaf(move);
      move.visits = 1;
    }
    dice_->BackUp(tree_.Children(node), node);
  }

  // Returns the value that reaches the top. A pooled node hands on its own.
  float BackUp() {
    float value = path_[depth_]->value;
    ++path_[depth_]->visits;
    for (int i = depth_ - 1; i >= 0; --i) {
      Node& node = *path_[i];
      ++node.visits;
      if (node.proven()) continue;
      if (kMayRoll && node.pooled) {
        dice_->BackUp(tree_.Children(node), node);
        value = node.value;
        continue;
      }
      node.value += (value - node.value) / static_cast<float>(node.visits);
      if (path_[i + 1]->proven()) tree_.TryToProve(node);
    }
    return value;
  }

  const State& root_;
  State state_;
  std::optional<State> top_state_;
  std::optional<State> pooled_state_;
  Tree& tree_;
  const PuctSettings settings_;
  const std::optional<DiceNodes> dice_;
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
