// The positions that a board has been through, for repetition.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/attacks.h"
#include "engine/rules/endings.h"

namespace wildzero {

class Repetitions {
 public:
  // Records the position that has just arisen, one ply after the last.
  template <typename Bits>
  void Push(const Position<Bits>& position, uint64_t key) {
    const bool check =
        position.rules(Other(position.side)).perpetual_check_loses &&
        InCheck(position, position.side);
    keys_.push_back((key & ~kCheckBit) | (check ? kCheckBit : 0));
    if (position.tables->has_parts) moves_.push_back(position.memory.last_move);
  }

  void Pop() {
    keys_.pop_back();
    if (!moves_.empty()) moves_.pop_back();
  }

  // Goes back to `earlier`, of which this is a continuation.
  // Leaves room for the deepest search.
  void RewindTo(const Repetitions& earlier) {
    constexpr size_t kRoom = 256;
    keys_.resize(earlier.keys_.size());
    if (!moves_.empty()) moves_.resize(keys_.size());
    if (keys_.capacity() < keys_.size() + kRoom)
      keys_.reserve(keys_.size() + 2 * kRoom);
  }

  // `position` is the last one pushed. The last `imagined` are a search's: to
  // come back to one of those counts at once, since it could be done again.
  template <typename Bits>
  Outcome Repetition(const Position<Bits>& position, int imagined = 0) const {
    const Rules& rules = position.rules();
    if (rules.repetitions == 0 || position.memory.mid_turn()) return {};
    const int now = static_cast<int>(keys_.size()) - 1;
    const int since_progress = position.quiet_plies * rules.most_steps;
    const int oldest =
        rules.progress_is_final ? std::max(now - since_progress, 0) : 0;
    const int stride = rules.has_steps() ? 1 : 2;
    int count = 1;
    for (int i = now - 2; i >= oldest; i -= stride) {
      if (keys_[i] == keys_[now] &&
          (++count == rules.repetitions || i > now - imagined)) {
        return JudgeCycle(position, i);
      }
    }
    return {};
  }

  // A draw by repetition or by rule, for a position that has a move.
  template <typename Bits>
  Outcome Draw(const Position<Bits>& position, int imagined = 0) const {
    if (const Outcome end = Repetition(position, imagined); end.over())
      return end;
    return DrawByRule(position);
  }

 private:
  // Set in the key of a position in check, where perpetual check loses.
  static constexpr uint64_t kCheckBit = 1;

  bool AllChecks(int first, int last) const {
    for (int i = last; i > first; i -= 2) {
      if ((keys_[i] & kCheckBit) == 0) return false;
    }
    return true;
  }

  template <typename Bits>
  Outcome JudgeCycle(const Position<Bits>& position, int first) const {
    const int now = static_cast<int>(keys_.size()) - 1;
    const Color repeater = Other(position.side);
    const bool by_repeater = AllChecks(first, now);
    const bool by_other = AllChecks(first, now - 1);
    if (by_repeater != by_other) {
      return {WinFor(by_other ? repeater : Other(repeater)),
              Ending::kPerpetualCheck};
    }
    for (const auto& judge : position.rules(position.side).cycle_rules) {
      const Outcome end = judge(position, std::span(moves_).subspan(first + 1));
      if (end.over() && !by_repeater) return end;
    }
    return {Judge(position, position.rules().repeater, repeater),
            Ending::kRepetition};
  }

  std::vector<uint64_t> keys_;
  std::vector<Action> moves_;  // That led to each, under rules with parts.
};

}  // namespace wildzero
