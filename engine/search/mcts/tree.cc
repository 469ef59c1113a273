#include "engine/search/mcts/tree.h"

#include <algorithm>
#include <tuple>

namespace wildzero {
namespace {

constexpr int kLongestProof = 255;
constexpr size_t kSmallestPlot = 4096;
constexpr size_t kLargestPlot = 32768;

Node Unvisited(Action action, float prior) {
  Node node{};
  node.action = action;
  node.prior = prior;
  node.proof = Result::kOngoing;
  return node;
}

void Prove(Node& node, const Node& by_child) {
  node.Prove(by_child.proof, by_child.plies_to_end + 1);
}

// Higher for a better proof: quick wins, then draws, then slow losses.
int ProofScore(const Node& node, Color chooser) {
  return static_cast<int>(ValueFor(chooser, node.proof)) *
         (kLongestProof + 1 - node.plies_to_end);
}

}  // namespace

void Node::Prove(Result result, int plies) {
  proof = result;
  value = ValueFor(kWhite, result);
  plies_to_end = std::min(plies, kLongestProof);
}

Tree::Tree(int megabytes)
    : capacity_(std::max<size_t>(
          (static_cast<size_t>(megabytes) << 20) / sizeof(Node),
          size_t{2} * (kMaxActions + 1))),
      storage_(std::make_unique_for_overwrite<Node[]>(capacity_ + 1)),
      nodes_(storage_.get()) {
  Clear();
}

void Tree::Clear() {
  nodes_[0] = Unvisited(Action(0), 1);
  size_ = 1;
  root_ = 0;
}

void Tree::Advance(Action action) {
  const std::span<Node> children = Children(root());
  const auto child = std::ranges::find(children, action, &Node::action);
  if (child == children.end() || child->child_count == 0 || child->pooled) {
    Clear();
  } else {
    root_ = &*child - nodes_;
  }
}

void Tree::Compact() {
  if (size_ <= capacity_ / 2) return;
  auto kept = std::make_unique_for_overwrite<Node[]>(capacity_ + 1);
  kept[0] = root();
  size_t size = 1;
  for (size_t i = 0; i < size; ++i) {
    std::ranges::copy(Children(kept[i]), &kept[size]);
    kept[i].first_child = size;
    size += kept[i].child_count;
  }
  storage_ = std::move(kept);
  nodes_ = storage_.get();
  size_ = size;
  root_ = 0;
}

Node* Tree::AddLoose() {
  if (size_ == capacity_) return nullptr;
  return &(nodes_[size_++] = Unvisited(Action(0), 1));
}

void Tree::AddChildren(Node& node, std::span<const Action> actions,
                       const float* priors) {
  if (size_ + actions.size() > capacity_) return;
  node.first_child = size_;
  node.child_count = actions.size();
  Node* child = &nodes_[size_];
  size_ += actions.size();
  for (const Action action : actions) *child++ = Unvisited(action, *priors++);
}

void Tree::Enlarge(Tree& plot, int plots) {
  const size_t nodes =
      std::clamp(capacity_ / 16 / plots, kSmallestPlot, kLargestPlot);
  if (plot.capacity_ - plot.size_ > nodes / 8 || size_ == capacity_) return;
  plot.size_ = size_;
  plot.capacity_ = size_ = std::min(size_ + nodes, capacity_);
}

void Tree::TryToProve(Node& node) {
  const std::span<Node> children = Children(node);
  const bool all_proven = std::ranges::all_of(children, &Node::proven);
  if (node.chance) {
    const auto agrees = [&](const Node& child) {
      return child.proof == children[0].proof;
    };
    if (all_proven && std::ranges::all_of(children, agrees)) {
      Prove(node, std::ranges::max(children, {}, &Node::plies_to_end));
    }
    return;
  }
  const Node& best = *std::ranges::max_element(
      children, {},
      [&](const Node& child) { return ProofScore(child, node.chooser); });
  if (all_proven || best.proof == WinFor(node.chooser)) Prove(node, best);
}

bool IsBetter(const Node& a, const Node& b, Color chooser) {
  const auto merit = [&](const Node& node) {
    return std::tuple(ProofScore(node, chooser), node.visits,
                      node.ValueTo(chooser), node.prior);
  };
  return merit(a) > merit(b);
}

const Node& Tree::BestChild(const Node& node) const {
  return *std::ranges::min_element(Children(node),
                                   [&](const Node& a, const Node& b) {
                                     return IsBetter(a, b, node.chooser);
                                   });
}

}  // namespace wildzero
