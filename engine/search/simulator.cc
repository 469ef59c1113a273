#include "engine/search/simulator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/game/general_state.h"
#include "engine/game/plain_state.h"

namespace wildzero {
namespace {

constexpr int kMaxDepth = 256;
constexpr float kGrowthVisits = 8192;
constexpr uint32_t kFewVisits = 256;  // Below this, growth is not worth a log.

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

// Brings the likeliest untried child to the front of the untried ones.
void LineUpNext(std::span<Node> children, const Node& parent) {
  const std::span<Node> untried = children.subspan(parent.tried);
  if (untried.empty()) return;
  // Positive floats order as their bits do, which spares a branch for each.
  uint64_t likeliest = 0;
  for (size_t i = 0; i < untried.size(); ++i) {
    likeliest =
        std::max(likeliest,
                 uint64_t{std::bit_cast<uint32_t>(untried[i].prior)} << 32 | i);
  }
  std::swap(untried[0], untried[static_cast<uint32_t>(likeliest)]);
}

Node& SelectMove(std::span<Node> children, Node& parent,
                 const PuctSettings& settings) {
  const auto visits = static_cast<float>(parent.visits);
  float scale = settings.exploration * std::sqrt(visits);
  if (parent.visits > kFewVisits) {
    scale *=
        1 + settings.exploration_growth * std::log1p(visits / kGrowthVisits);
  }
  const Result lost = WinFor(Other(parent.chooser));
  const float sign = parent.chooser == kWhite ? 1 : -1;
  Node* best = children.data();
  float best_score = -std::numeric_limits<float>::infinity();
  for (Node& child : children.first(parent.tried)) {
    const float score =
        sign * child.value +
        scale * child.prior / static_cast<float>(child.visits + 1);
    if (score > best_score && child.proof != lost) {
      best_score = score;
      best = &child;
    }
  }
  if (parent.tried == children.size()) return *best;
  Node& next = children[parent.tried];
  const float assumed = sign * parent.value - settings.first_play_penalty;
  if (assumed + scale * next.prior <= best_score) return *best;
  ++parent.tried;
  LineUpNext(children, parent);
  return next;
}

template <typename State>
class SimulatorOf final : public Simulator {
 public:
  SimulatorOf(const State& root, Tree& tree, Evaluator& evaluator,
              const PuctSettings& settings)
      : root_(root),
        state_(root),
        tree_(tree),
        evaluator_(evaluator),
        settings_(settings) {}

  Wdl PrepareRoot() override {
    state_ = root_;
    state_.RewindTo(root_);  // So that simulations need no memory.
    state_.MakeEncoder().WriteInputs(inputs_);
    const Wdl opinion = evaluator_.Value(inputs_);
    Node& root = tree_.root();
    if (root.child_count == 0) {
      root.value = ForWhite(opinion);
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

  float ForWhite(const Wdl& opinion) const {
    return state_.mover() == kWhite ? opinion.value() : -opinion.value();
  }

  // A drawing stalemate is rare enough to be left for the second visit to find.
  void VisitLeaf(Node& leaf) {
    const auto encoder = state_.MakeEncoder();
    const bool assume_move =
        !encoder.KingIsAttacked() &&
        state_.position().rules(state_.position().side).stalemated ==
            Verdict::kDraws;
    if (Settle(leaf, state_.outcome(assume_move))) return;
    encoder.WriteInputs(inputs_);
    leaf.value = ForWhite(evaluator_.Value(inputs_));
    ++evaluations_;
  }

  // Returns whether the game is over.
  static bool Settle(Node& node, Outcome outcome) {
    node.proof = outcome.result;
    if (outcome.over()) node.value = ValueFor(kWhite, outcome.result);
    return outcome.over();
  }

  void Expand(Node& node) {
    state_.Legal(actions_);
    if (actions_.empty()) {
      Settle(node, state_.outcome());
      return;
    }
    node.chooser = state_.chooser();
    node.chance = state_.at_chance();
    if (node.chance) {
      std::ranges::transform(actions_, priors_.begin(), [&](Action action) {
        return state_.Probability(action);
      });
    } else {
      const auto encoder = state_.MakeEncoder();
      encoder.WriteInputs(inputs_);
      encoder.WriteMoves(actions_, rows_.data());
      evaluator_.Policy(inputs_, {rows_.data(), actions_.size()},
                        settings_.policy_temperature, priors_.data());
    }
    tree_.AddChildren(node, actions_, priors_.data());
    LineUpNext(tree_.Children(node), node);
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
  Evaluator& evaluator_;
  const PuctSettings settings_;
  int depth_ = 0;
  std::array<Node*, kMaxDepth> path_;
  Inputs inputs_;
  ActionList actions_;
  std::array<MoveRows, kMaxActions> rows_;
  std::array<float, kMaxActions> priors_;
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
