// Proves that a side need not lose, by finding a set of positions within which
// it can keep the game for ever (Liu and Smolka, 1998). It suits small boards
// and locked positions.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/solve/proof.h"

namespace wildzero {

template <typename Bits>
class SafetySearch {
 public:
  // The rules must be such that CyclesAreDraws().
  SafetySearch(const Position<Bits>& root, Color holder, int64_t bytes);

  std::optional<Proof> Run(KeepGoing keep_going);
  bool has_failed() const {
    return nodes_[0].lost || nodes_.size() > most_nodes_;
  }
  // There is no such set, and the other side's win comes soon enough to count.
  std::optional<Proof> Refutation() const;

 private:
  struct Node {
    Position<Bits> position;          // Without its counts of moves.
    std::vector<Node*> relying = {};  // On this one's not being lost.
    Action move = {};                 // That holds, or that wins.
    bool queued = false;
    bool visited = false;
    bool lost = false;
    WinLength length = {};  // Once lost.
  };

  Node* Find(const Position<Bits>& position);
  void Rely(Node& node, const Position<Bits>& child);
  void Queue(Node& node);
  void Visit(Node& node);
  void TryToHold(Node& node);
  void TryToWin(Node& node);

  const Position<Bits> root_;
  const Color holder_;
  const size_t most_nodes_;
  std::deque<Node> nodes_;
  absl::flat_hash_map<uint64_t, Node*> by_key_;
  std::deque<Node*> queue_;
  ActionList moves_;
};

extern template class SafetySearch<Bits64>;
extern template class SafetySearch<Bits128>;
extern template class SafetySearch<Bits256>;

}  // namespace wildzero
