// Information-set search with an observer for each team (Cowling, Powley and
// Whitehouse, 2012). Each simulation plays in one of the belief's worlds. A
// node stands for all that its chooser can see, so that the chooser acts alike
// in all worlds that look alike to it. Nothing is ever proven.
#include <array>
#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "engine/game/hidden/belief.h"
#include "engine/game/hidden/visibility.h"
#include "engine/rules/move_generator.h"
#include "engine/search/mcts/look_ahead.h"
#include "engine/search/mcts/selection.h"
#include "engine/search/mcts/simulator.h"

namespace wildzero {
namespace {

// Whether the side to move would mate, were its piece on `from` to be on `to`.
template <typename Bits>
bool MatesFrom(Position<Bits> position, Square from, Square to) {
  const Color attacker = position.side;
  const Color victim = Other(attacker);
  const Kind kind = position.kind_on[from];
  position.Remove(attacker, kind, from);
  if (Has(position.by_color[victim], to))
    position.Remove(victim, position.kind_on[to], to);
  position.Put(attacker, kind, to);
  position.side = victim;
  position.castling = position.en_passant = 0;
  return InCheck(position, victim) && !HasMove(position);
}

// Whether the side to move could mate, if one of its pieces could go anywhere.
// Few worlds have that piece in place, though the enemy may well have put it
// there.
template <typename Bits>
bool HasAmbush(const Position<Bits>& position) {
  const Tables<Bits>& tables = *position.tables;
  const Color attacker = position.side;
  const Color victim = Other(attacker);
  const Bits kings = GuardedKings(position, victim);
  if (kings == 0) return false;
  const SideRules& rules = position.rules(attacker);
  const Bits pieces = position.by_color[attacker] &
                      ~position.PiecesOf(attacker, rules.pawns | rules.royals);
  for (const Square from : Each(pieces)) {
    const PieceTable<Bits>& reversed =
        tables.piece(victim, position.kind_on[from]);
    const Bits checks =
        ReachOf(tables, reversed, First(kings), position.occupied()).capture;
    for (const Square to : Each(checks & ~position.by_color[attacker] &
                                ~position.walls & ~kings)) {
      if (MatesFrom(position, from, to)) return true;
    }
  }
  return false;
}

template <typename Bits>
class InfoSetSimulator final : public Simulator {
 public:
  InfoSetSimulator(const Belief<Bits>& belief, Tree& tree, Evaluator& evaluator,
                   const PuctSettings& settings, float ambush_chance)
      : belief_(belief),
        state_(belief.worlds()[0]),
        tree_(tree),
        settings_(settings),
        ambush_chance_(ambush_chance),
        expander_(evaluator, settings) {}

  Wdl PrepareRoot() override {
    tree_.Clear();
    nodes_.clear();
    state_ = belief_.worlds()[0];
    random_.seed(ViewKey());
    const Wdl opinion = expander_.Opinion(state_);
    Node& root = tree_.root();
    root.value = ForWhite(state_, opinion);
    root.visits = 1;
    ExpandRoot();
    return opinion;
  }

  void Simulate(Node* first) override {
    path_.clear();
    path_.push_back(&tree_.root());
    Node& move = first != nullptr ? *first
                                  : SelectMove(tree_.Children(tree_.root()),
                                               tree_.root(), settings_);
    // Every move meets the worlds in the same order, so none is luckier.
    state_ = belief_.worlds()[move.visits % belief_.worlds().size()];
    has_moved_ = ambushed_ = false;
    float value = Descend(move);
    if (ambushed_) {
      const Result lost = WinFor(Other(tree_.root().chooser));
      value = std::lerp(value, ValueFor(kWhite, lost), ambush_chance_);
    }
    for (Node* node : path_)
      node->value += (value - node->value) / static_cast<float>(++node->visits);
  }

 private:
  uint64_t ViewKey() const {
    return Visibility<Bits>::ViewKey(state_, state_.chooser());
  }

  // Returns whether the try was refused.
  bool Attempt(Node& choice) {
    path_.push_back(&choice);
    const Action action = state_.Attempt(choice.action);
    LookAhead(state_, action);
    if (action.refused()) return true;
    if (ambush_chance_ > 0 && !std::exchange(has_moved_, true))
      ambushed_ = !state_.outcome(/*quick=*/true).over() &&
                  HasAmbush<Bits>(state_.position());
    return false;
  }

  // Null if the tree is full.
  Node* FindOrAddNode() {
    const uint64_t key = SubSeed(ViewKey(), path_.size());
    if (const auto found = nodes_.find(key); found != nodes_.end())
      return found->second;
    Node* node = tree_.AddLoose();
    if (node != nullptr) nodes_.emplace(key, node);
    return node;
  }

  // Returns the value, for White, at the end of the way.
  float Descend(Node& move) {
    for (bool refused = Attempt(move);;) {
      if (const Outcome end = state_.outcome(); end.over())
        return WhiteValue(state_.rules(), end);
      Node* node = FindOrAddNode();
      if (node == nullptr || path_.size() + 2 >= kMaxDepth) return Evaluate();
      // After a refusal the turn goes on, from the value that it began with.
      if (node->visits == 0 && refused)
        node->value = path_[path_.size() - 2]->value;
      path_.push_back(node);
      if (node->visits == 0 && !refused) return Evaluate();
      if (state_.at_chance()) {
        state_.Apply(state_.DrawOutcome(random_));
        continue;
      }
      if (node->child_count == 0) Expand(*node);
      if (node->child_count == 0) return Evaluate();
      refused = Attempt(SelectMove(tree_.Children(*node), *node, settings_));
    }
  }

  float Evaluate() {
    ++evaluations_;
    return ForWhite(state_, expander_.Opinion(state_));
  }

  // Under fog the moves are known, and all must be legal in the true game.
  void ExpandRoot() {
    if (belief_.choices().empty()) return Expand(tree_.root());
    expander_.actions.clear();
    for (const Action move : belief_.choices())
      expander_.actions.push_back(move);
    expander_.AddChildren(state_, tree_, tree_.root());
  }

  void Expand(Node& node) {
    state_.Choices(expander_.actions);
    if (!expander_.actions.empty()) expander_.AddChildren(state_, tree_, node);
  }

  const Belief<Bits>& belief_;
  GameState<Bits> state_;
  Tree& tree_;
  const PuctSettings settings_;
  const float ambush_chance_;
  Expander expander_;
  Random random_;
  absl::flat_hash_map<uint64_t, Node*> nodes_;
  std::vector<Node*> path_;
  // In this simulation: whether a try has stood, and whether the first that did
  // left the root's chooser open to an ambush.
  bool has_moved_ = false;
  bool ambushed_ = false;
};

}  // namespace

std::unique_ptr<Simulator> Simulator::Create(BeliefRef belief, Tree& tree,
                                             Evaluator& evaluator,
                                             const PuctSettings& settings,
                                             float ambush_chance) {
  return std::visit(
      [&]<typename Bits>(
          const Belief<Bits>* worlds) -> std::unique_ptr<Simulator> {
        return std::make_unique<InfoSetSimulator<Bits>>(
            *worlds, tree, evaluator, settings, ambush_chance);
      },
      belief);
}

}  // namespace wildzero
