#include "engine/solve/safety_search.h"

#include <algorithm>
#include <utility>

namespace wildzero {
namespace {

// Of a node's links, and its place in the index.
constexpr size_t kFurtherBytes = 96;

template <typename Bits>
Position<Bits> WithoutCounts(Position<Bits> position) {
  position.quiet_plies = 0;
  position.move_number =
      std::min(position.move_number, FirstFreeMove(position.rules()));
  return position;
}

}  // namespace

template <typename Bits>
SafetySearch<Bits>::SafetySearch(const Position<Bits>& root, Color holder,
                                 int64_t bytes)
    : root_(root),
      holder_(holder),
      most_nodes_(bytes / (sizeof(Node) + kFurtherBytes)) {
  Queue(*(by_key_[StateKey(root)] = &nodes_.emplace_back(WithoutCounts(root))));
}

template <typename Bits>
std::optional<Proof> SafetySearch<Bits>::Run(KeepGoing keep_going) {
  while (!queue_.empty()) {
    if (has_failed() || !keep_going(std::ssize(moves_))) return std::nullopt;
    Node& node = *queue_.front();
    queue_.pop_front();
    node.queued = false;
    if (&node == &nodes_[0] || !std::ranges::all_of(node.relying, &Node::lost))
      Visit(node);
  }
  if (has_failed()) return std::nullopt;
  return root_.side == holder_ ? Proof{nodes_[0].move} : Proof{};
}

template <typename Bits>
std::optional<Proof> SafetySearch<Bits>::Refutation() const {
  const Node& root = nodes_[0];
  if (!root.lost || !root.length.FitsIn(root_)) return std::nullopt;
  return root_.side == holder_ ? Proof{} : Proof{root.move};
}

template <typename Bits>
auto SafetySearch<Bits>::Find(const Position<Bits>& position) -> Node* {
  const auto found = by_key_.find(StateKey(position));
  return found == by_key_.end() ? nullptr : found->second;
}

template <typename Bits>
void SafetySearch<Bits>::Rely(Node& node, const Position<Bits>& child) {
  Node*& known = by_key_[StateKey(child)];
  if (known == nullptr) known = &nodes_.emplace_back(WithoutCounts(child));
  known->relying.push_back(&node);
  if (!known->visited) Queue(*known);
}

template <typename Bits>
void SafetySearch<Bits>::Queue(Node& node) {
  if (!std::exchange(node.queued, true)) queue_.push_back(&node);
}

// For the first time, or because a position that it relied on is lost.
template <typename Bits>
void SafetySearch<Bits>::Visit(Node& node) {
  node.visited = true;
  moves_.clear();
  GenerateMoves(node.position, moves_);
  if (const Outcome end = OutcomeOf(node.position, !moves_.empty());
      end.over()) {
    node.lost = end.result == WinFor(Other(holder_));
  } else if (node.position.side == holder_) {
    TryToHold(node);
  } else {
    TryToWin(node);
  }
  if (!node.lost) return;
  for (Node* other : std::exchange(node.relying, {})) {
    if (other->lost) continue;
    other->visited = false;
    Queue(*other);
  }
}

// A known position keeps the set small, and so does a capture.
template <typename Bits>
void SafetySearch<Bits>::TryToHold(Node& node) {
  WinLength length;
  int best = -1;
  for (const Action move : moves_) {
    const Position<Bits> after = After(node.position, move);
    const Node* known = Find(after);
    const int merit = known != nullptr ? 2 : move.captures() ? 1 : 0;
    if (known != nullptr && known->lost) {
      length.Cover(known->length.Before(after.quiet_plies == 0));
    } else if (merit > best) {
      best = merit;
      node.move = move;
    }
  }
  if (best >= 0) return Rely(node, After(node.position, node.move));
  node.lost = true;
  node.length = length;
}

template <typename Bits>
void SafetySearch<Bits>::TryToWin(Node& node) {
  for (const Action move : moves_) {
    const Position<Bits> after = After(node.position, move);
    const Node* known = Find(after);
    if (known == nullptr || !known->lost) continue;
    const WinLength length = known->length.Before(after.quiet_plies == 0);
    if (node.lost && length.plies >= node.length.plies) continue;
    node.lost = true;
    node.length = length;
    node.move = move;
  }
  if (node.lost) return;
  for (const Action move : moves_) Rely(node, After(node.position, move));
}

template class SafetySearch<Bits64>;
template class SafetySearch<Bits128>;
template class SafetySearch<Bits256>;

}  // namespace wildzero
