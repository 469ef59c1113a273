// A game in which two sides take turns on one open board.
#pragma once

#include "engine/game/repetitions.h"
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"

namespace wildzero {

// Game and GameState explain the methods.
template <typename Bits>
class PlainState {
 public:
  using Bitboard = Bits;

  explicit PlainState(const Position<Bits>& position) : position_(position) {
    repetitions_.Push(position_, position_.Key());
  }

  const Position<Bits>& position() const { return position_; }
  const Repetitions& repetitions() const { return repetitions_; }
  static constexpr bool at_chance() { return false; }
  Color mover() const { return position_.side; }
  Color chooser() const { return position_.side; }
  static constexpr float BranchProbability(Action /*action*/) { return 0; }

  void Legal(ActionList& actions) const {
    actions.clear();
    if (!SpecialEnding(position_).over()) GenerateMoves(position_, actions);
  }

  void Branches(ActionList& actions) const { Legal(actions); }

  void Apply(Action action) {
    MakeMove(position_, action);
    repetitions_.Push(position_, position_.Key());
  }

  // Goes back to `earlier`, of which this is a continuation, without
  // allocating.
  void RewindTo(const PlainState& earlier) {
    position_ = earlier.position_;
    repetitions_.RewindTo(earlier.repetitions_);
  }

  // With `assume_move`, overlooks a lack of moves, which is slow to find.
  Outcome outcome(bool assume_move = false) const {
    if (const Outcome end = SpecialEnding(position_); end.over()) return end;
    if (!assume_move && !HasMove(position_))
      return EndingWithoutMoves(position_);
    return repetitions_.Draw(position_);
  }

 private:
  Position<Bits> position_;
  Repetitions repetitions_;
};

}  // namespace wildzero
