// The search tree: nodes in one block of memory, of bounded size.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/rules/action.h"

namespace wildzero {

// Turns a value for White into one for `team`, or the other way.
inline float FlipForBlack(Color team, float value) {
  return team == kWhite ? value : -value;
}

// A node also stands for the action that leads to it.
struct Node {
  bool proven() const { return proof != Result::kOngoing; }
  float ValueTo(Color team) const { return FlipForBlack(team, value); }
  // `plies` is held to what plies_to_end has room for.
  void Prove(Result result, int plies);

  Action action;
  float prior;
  float value;  // For White: the mean over visits, or exact once proven.
  uint32_t visits;
  uint32_t first_child;
  uint16_t child_count;  // 0 until the second visit.
  // The children that PUCT has tried come first; this counts them.
  uint16_t tried;
  Result proof;
  uint8_t plies_to_end;  // Of a proof.
  Color chooser;
  bool chance : 1;
  bool pooled : 1;  // See DiceNodes.
  bool lent : 1;    // To another thread.
};

class Tree {
 public:
  explicit Tree(int megabytes);

  Node& root() { return nodes_[root_]; }
  const Node& root() const { return nodes_[root_]; }
  std::span<Node> Children(const Node& node) {
    return {&nodes_[node.first_child], node.child_count};
  }
  std::span<const Node> Children(const Node& node) const {
    return {&nodes_[node.first_child], node.child_count};
  }
  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }

  // Leaves an unvisited root.
  void Clear();
  // Makes the root's child for `action` the root, or else clears the tree. A
  // root is never pooled.
  void Advance(Action action);
  // If the tree is over half full, frees what Advance() has cut off.
  void Compact();

  // An unvisited node without a parent, or null if the tree is full.
  Node* AddLoose();
  // Does nothing if the tree is full.
  void AddChildren(Node& node, std::span<const Action> actions,
                   const float* priors);

  // For another thread: a tree that shares these nodes, and adds its own within
  // a plot of them, which is at first empty. It lasts until Clear() or
  // Compact().
  Tree NewPlot() const { return Tree(nodes_); }
  // Gives one of `plots` new room, if it is running out.
  void Enlarge(Tree& plot, int plots);

  // Proves `node` if its children's proofs settle it.
  void TryToProve(Node& node);

  // The child to play: a quickest proven win, else the most visited that is not
  // lost, else the slowest loss. `node` must have children.
  const Node& BestChild(const Node& node) const;

 private:
  explicit Tree(Node* shared) : capacity_(0), nodes_(shared) {}

  size_t capacity_;
  std::unique_ptr<Node[]> storage_;  // Null in a plot.
  Node* nodes_;
  size_t size_ = 0;
  size_t root_ = 0;
};

// Whether `chooser` would rather play `a` than `b`, in the order of BestChild.
bool IsBetter(const Node& a, const Node& b, Color chooser);

}  // namespace wildzero
