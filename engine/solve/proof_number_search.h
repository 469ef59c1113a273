// Proves wins by depth-first proof-number search (Nagai, 2002). It suits
// forcing play, however many pieces there are.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/solve/proof.h"

namespace wildzero {

// A repetition counts as a failure, even where it came about only on one path.
// So a proof is sound, but a failure shows nothing.
template <typename Bits>
class ProofNumberSearch {
 public:
  ProofNumberSearch(const Position<Bits>& root, Color attacker, int64_t bytes);

  std::optional<Proof> Run(KeepGoing keep_going);
  bool has_failed() const { return has_failed_; }

 private:
  // Roughly, how many positions are yet to be settled for either answer.
  struct Numbers {
    bool settled() const { return proof == 0 || disproof == 0; }

    uint32_t proof;
    uint32_t disproof;
    WinLength length = {};  // Once proven.
  };
  struct Entry {
    uint64_t key = 0;
    Numbers numbers{};
    int64_t work = 0;
  };
  struct Child {
    Action move;
    bool progress;
    Numbers numbers;
  };

  Numbers Search(const Position<Bits>& position, Numbers limits);
  std::vector<Child> ChildrenOf(const Position<Bits>& position);
  Numbers FirstNumbers(const Position<Bits>& position);
  static Numbers Combine(std::vector<Child>& children, bool attacks);
  Entry& SlotFor(uint64_t key);

  const Position<Bits> root_;
  const Color attacker_;
  std::vector<Entry> table_;
  std::vector<uint64_t> path_;
  ActionList moves_;
  Action root_move_{};
  const KeepGoing* keep_going_ = nullptr;
  int64_t work_ = 0;
  bool paused_ = false;
  bool has_failed_ = false;
};

extern template class ProofNumberSearch<Bits64>;
extern template class ProofNumberSearch<Bits128>;
extern template class ProofNumberSearch<Bits256>;

}  // namespace wildzero
