#include "engine/solve/proof_number_search.h"

#include <algorithm>
#include <span>

namespace wildzero {
namespace {

constexpr uint32_t kInfinite = 1U << 30;
constexpr size_t kDeepest = 300;
constexpr size_t kSlotsPerKey = 4;

// A child is left only when it has become a quarter worse than the next, since
// coming back to it is costly (Pawlewicz and Lew, 2006).
uint32_t Beyond(uint32_t next) {
  return std::min(next + next / 4 + 1, kInfinite);
}

}  // namespace

template <typename Bits>
ProofNumberSearch<Bits>::ProofNumberSearch(const Position<Bits>& root,
                                           Color attacker, int64_t bytes)
    : root_(root),
      attacker_(attacker),
      table_(bytes / sizeof(Entry) + kSlotsPerKey + 1) {}

template <typename Bits>
std::optional<Proof> ProofNumberSearch<Bits>::Run(KeepGoing keep_going) {
  keep_going_ = &keep_going;
  paused_ = false;
  const Numbers numbers = Search(root_, {kInfinite, kInfinite});
  keep_going_ = nullptr;
  has_failed_ = numbers.disproof == 0;
  if (numbers.proof > 0) return std::nullopt;
  return root_.side == attacker_ ? Proof{root_move_} : Proof{};
}

// Returns when either number has reached its limit.
template <typename Bits>
auto ProofNumberSearch<Bits>::Search(const Position<Bits>& position,
                                     Numbers limits) -> Numbers {
  const bool attacks = position.side == attacker_;
  const auto own = attacks ? &Numbers::proof : &Numbers::disproof;
  const auto other = attacks ? &Numbers::disproof : &Numbers::proof;
  const int64_t work_before = work_;
  path_.push_back(StateKey(position));
  std::vector<Child> children = ChildrenOf(position);
  Numbers numbers = Combine(children, attacks);
  while (!paused_ && numbers.proof < limits.proof &&
         numbers.disproof < limits.disproof) {
    Child& best = children[0];
    Numbers below = limits;
    if (children.size() > 1)
      below.*own = std::min(limits.*own, Beyond(children[1].numbers.*own));
    const auto others_open = static_cast<uint32_t>(std::ranges::count_if(
        std::span(children).subspan(1),
        [](const Child& child) { return !child.numbers.settled(); }));
    if (limits.*other < kInfinite) below.*other -= others_open;
    best.numbers = Search(After(position, best.move), below);
    numbers = Combine(children, attacks);
  }
  root_move_ = children[0].move;
  Entry& entry = SlotFor(path_.back());
  const int64_t earlier = entry.key == path_.back() ? entry.work : 0;
  entry = {path_.back(), numbers, earlier + work_ - work_before};
  path_.pop_back();
  return numbers;
}

template <typename Bits>
auto ProofNumberSearch<Bits>::ChildrenOf(const Position<Bits>& position)
    -> std::vector<Child> {
  moves_.clear();
  GenerateMoves(position, moves_);
  std::vector<Child> children;
  children.reserve(moves_.size());
  for (const Action move : moves_) {
    const Position<Bits> after = After(position, move);
    children.push_back({move, after.quiet_plies == 0, FirstNumbers(after)});
  }
  work_ += std::ssize(children);
  paused_ = paused_ || !(*keep_going_)(std::ssize(children));
  return children;
}

// A new position is judged by how many moves it has.
template <typename Bits>
auto ProofNumberSearch<Bits>::FirstNumbers(const Position<Bits>& position)
    -> Numbers {
  constexpr Numbers kFailed{kInfinite, 0};
  const uint64_t key = StateKey(position);
  if (path_.size() == kDeepest || std::ranges::count(path_, key) > 0)
    return kFailed;
  const auto moves = static_cast<uint32_t>(CountMoves(position));
  if (const Outcome end = OutcomeOf(position, moves > 0); end.over())
    return end.result == WinFor(attacker_) ? Numbers{0, kInfinite} : kFailed;
  const Entry& known = SlotFor(key);
  if (known.key == key && known.numbers.length.FitsIn(position))
    return known.numbers;
  return position.side == attacker_ ? Numbers{1, moves} : Numbers{moves, 1};
}

// Puts first the two children that are nearest to the mover's aim. Where all
// are needed, only the hardest counts in full, since transpositions would be
// counted many times in a sum (Ueda et al., 2008).
template <typename Bits>
auto ProofNumberSearch<Bits>::Combine(std::vector<Child>& children,
                                      bool attacks) -> Numbers {
  const auto own = attacks ? &Numbers::proof : &Numbers::disproof;
  const auto other = attacks ? &Numbers::disproof : &Numbers::proof;
  std::ranges::partial_sort(
      children, children.begin() + (children.size() > 1 ? 2 : 1), {},
      [&](const Child& child) {
        return std::pair(child.numbers.*own, child.numbers.length.plies);
      });
  uint32_t hardest = 0;
  uint32_t open = 0;
  for (const Child& child : children) {
    hardest = std::max(hardest, child.numbers.*other);
    open += child.numbers.settled() ? 0 : 1;
  }
  Numbers numbers{};
  numbers.*own = children[0].numbers.*own;
  numbers.*other = std::min(hardest + std::max(open, 1U) - 1, kInfinite);
  if (numbers.proof > 0) return numbers;
  for (const Child& child :
       std::span(children).first(attacks ? 1 : children.size()))
    numbers.length.Cover(child.numbers.length.Before(child.progress));
  return numbers;
}

// The key's own, or else the one that cost the least.
template <typename Bits>
auto ProofNumberSearch<Bits>::SlotFor(uint64_t key) -> Entry& {
  const std::span slots = std::span(table_).subspan(
      key % (table_.size() - kSlotsPerKey), kSlotsPerKey);
  const auto own = std::ranges::find(slots, key, &Entry::key);
  return own != slots.end()
             ? *own
             : *std::ranges::min_element(slots, {}, &Entry::work);
}

template class ProofNumberSearch<Bits64>;
template class ProofNumberSearch<Bits128>;
template class ProofNumberSearch<Bits256>;

}  // namespace wildzero
