// What the solver's methods share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "engine/rules/endings.h"
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"

namespace wildzero {

// Is told now and then how many more positions have been looked at, and says
// whether to go on. Work that is cut short resumes at the next call.
using KeepGoing = absl::FunctionRef<bool(int64_t positions)>;

// That one side reaches its aim, whatever the other does.
struct Proof {
  // One that keeps to it, if that side is to move.
  std::optional<Action> move = std::nullopt;
};

// Without repetition, which a position alone cannot show.
template <typename Bits>
Outcome OutcomeOf(const Position<Bits>& position, bool has_move) {
  if (const Outcome end = SpecialEnding(position); end.over()) return end;
  return has_move ? DrawByRule(position) : EndingWithoutMoves(position);
}

// If so, a game that neither side can end in its favour is a draw.
inline bool CyclesAreDraws(const Rules& rules) {
  return (rules.repetitions == 0 || rules.repeater == Verdict::kDraws) &&
         rules.tiebreak == Verdict::kDraws &&
         std::ranges::none_of(rules.sides, [](const SideRules& side) {
           return side.perpetual_check_loses || !side.cycle_rules.empty();
         });
}

// The first move in which both sides may castle.
inline int FirstFreeMove(const Rules& rules) {
  return 1 + std::max(rules.sides[kWhite].castling.after_move,
                      rules.sides[kBlack].castling.after_move);
}

// Equal for positions that have the same moves, now and later.
template <typename Bits>
uint64_t StateKey(const Position<Bits>& position) {
  const int wait = FirstFreeMove(position.rules()) - position.move_number;
  const PartMemory& memory = position.memory;
  const uint64_t history = memory.passes | memory.strong_checks << 8 |
                           memory.count << 16 |
                           uint64_t{memory.count_limit} << 24;
  return Scramble(position.Key() + std::max(wait, 0) + (history << 16));
}

template <typename Bits>
Position<Bits> After(Position<Bits> position, Action move) {
  MakeMove(position, move);
  return position;
}

// The most plies that a forced win takes: in all, up to its first progress, and
// from any progress to the next. They show whether the rules on the length of a
// game would cut it short.
struct WinLength {
  // The same from one ply earlier.
  WinLength Before(bool progress) const {
    if (progress) return {plies + 1, 1, std::max(later_plies, quiet_plies)};
    return {plies + 1, quiet_plies + 1, later_plies};
  }
  void Cover(const WinLength& other) {
    plies = std::max(plies, other.plies);
    quiet_plies = std::max(quiet_plies, other.quiet_plies);
    later_plies = std::max(later_plies, other.later_plies);
  }
  template <typename Bits>
  bool FitsIn(const Position<Bits>& position) const {
    const Rules& rules = position.rules();
    return plies == 0 || ((rules.quiet_plies == 0 ||
                           std::max(position.quiet_plies + quiet_plies,
                                    later_plies) <= rules.quiet_plies) &&
                          (rules.max_plies == 0 ||
                           position.ply() + plies <= rules.max_plies));
  }

  int plies = 0;
  int quiet_plies = 0;
  int later_plies = 0;
};

}  // namespace wildzero
