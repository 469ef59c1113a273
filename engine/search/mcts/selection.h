// What the simulators share: growing a node, and choosing among its moves.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/game/game_state.h"
#include "engine/game/plain_state.h"
#include "engine/rules/attack_maps.h"
#include "engine/search/mcts/simulator.h"

namespace wildzero {

inline constexpr int kMaxDepth = 256;
inline constexpr float kGrowthVisits = 8192;
// Below this, growth is not worth a log.
inline constexpr uint32_t kFewVisits = 256;

// Brings the likeliest untried child to the front of the untried ones.
inline void LineUpNext(std::span<Node> children, const Node& parent) {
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

inline Node& SelectMove(std::span<Node> children, Node& parent,
                        const PuctSettings& settings) {
  const auto visits = static_cast<float>(parent.visits);
  float scale = settings.exploration * std::sqrt(visits);
  if (parent.visits > kFewVisits) {
    scale *=
        1 + settings.exploration_growth * std::log1p(visits / kGrowthVisits);
  }
  const Result lost = WinFor(Other(parent.chooser));
  const float sign = FlipForBlack(parent.chooser, 1);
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

// The outcome that has had the fewest visits for its probability. This samples
// chance without the noise of independent draws.
inline Node& SelectOutcome(std::span<Node> outcomes, const Node& parent) {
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

inline Node& SelectChild(std::span<Node> children, Node& parent,
                         const PuctSettings& settings) {
  return parent.chance ? SelectOutcome(children, parent)
                       : SelectMove(children, parent, settings);
}

template <typename State>
float ForWhite(const State& state, const Wdl& opinion) {
  return FlipForBlack(state.mover(), opinion.value());
}

// Asks the net about states, and holds the room that this takes.
class Expander {
 public:
  Expander(Evaluator& evaluator, const PuctSettings& settings)
      : evaluator_(evaluator), temperature_(settings.policy_temperature) {}

  template <typename State>
  Wdl Opinion(const State& state) {
    encoder().Encode(state, inputs);
    return OpinionOfInputs();
  }
  Wdl OpinionOfInputs() { return evaluator_.Value(inputs); }

  // The outcome of a leaf, and its inputs unless it is over. These may overlook
  // a draw by lack of moves, which is slow to find and leaves no branches.
  template <typename Bits>
  Outcome EncodeLeaf(const PlainState<Bits>& state) {
    const Position<Bits>& position = state.position();
    const AttackMaps<Bits> attacks(position);
    const Outcome end = state.outcome(
        !attacks.KingIsAttacked(position) &&
        position.rules(position.side).stalemated == Verdict::kDraws);
    if (!end.over()) encoder().WriteInputs(position, attacks, inputs);
    return end;
  }
  template <typename Bits>
  Outcome EncodeLeaf(const GameState<Bits>& state) {
    const Outcome end = state.outcome(/*quick=*/true);
    if (!end.over()) encoder().Encode(state, inputs);
    return end;
  }

  // Gives `node` a child for each of `actions`, unless the tree is full.
  template <typename State>
  void AddChildren(const State& state, Tree& tree, Node& node) {
    AddChildren(state, tree, node, temperature_);
  }
  template <typename State>
  void AddChildren(const State& state, Tree& tree, Node& node,
                   float temperature) {
    node.chooser = state.chooser();
    node.chance = state.at_chance();
    if (node.chance) {
      std::ranges::transform(actions, priors_.begin(), [&](Action action) {
        return state.BranchProbability(action);
      });
    } else {
      encoder().Encode(state, inputs, actions, encoded_.data());
      evaluator_.Policy(inputs, {encoded_.data(), actions.size()}, temperature,
                        priors_.data());
    }
    tree.AddChildren(node, actions, priors_.data());
    LineUpNext(tree.Children(node), node);
  }

  Inputs inputs;
  ActionList actions;

 private:
  const Encoder& encoder() const { return evaluator_.encoder(); }

  Evaluator& evaluator_;
  const float temperature_;
  std::array<MoveFeatures, kMaxActions> encoded_;
  std::array<float, kMaxActions> priors_;
};

}  // namespace wildzero
