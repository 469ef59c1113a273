// A game in which two sides take turns on one open board.
#pragma once

#include "engine/game/history.h"
#include "engine/net/encoder.h"
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"

namespace wildzero {

// Game and GeneralState explain the methods.
template <typename Bits>
class PlainState {
 public:
  PlainState(const FeatureSet& features, const Position<Bits>& position)
      : features_(&features), position_(position) {
    history_.Push(position_, position_.Key());
  }

  const Position<Bits>& position() const { return position_; }
  const History& history() const { return history_; }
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
    history_.Push(position_, position_.Key());
  }

  // Goes back to `earlier`, of which this is a continuation, without
  // allocating.
  void RewindTo(const PlainState& earlier) {
    position_ = earlier.position_;
    history_.RewindTo(earlier.history_);
  }

  // With `assume_move`, overlooks a lack of moves, which is slow to find.
  Outcome outcome(bool assume_move = false) const {
    if (const Outcome end = SpecialEnding(position_); end.over()) return end;
    if (!assume_move && !HasMove(position_))
      return EndingWithoutMoves(position_);
    return history_.Draw(position_);
  }

  void Encode(Inputs& inputs, std::span<const Action> moves,
              MoveRows* rows) const {
    const Encoder<Bits> encoder(*features_, position_);
    encoder.WriteInputs(inputs);
    if (!moves.empty()) encoder.WriteMoves(moves, rows);
  }

  Outcome Assess(Inputs& inputs) const {
    const Encoder<Bits> encoder(*features_, position_);
    const Outcome end =
        outcome(!encoder.KingIsAttacked() &&
                position_.rules(position_.side).stalemated == Verdict::kDraws);
    if (!end.over()) encoder.WriteInputs(inputs);
    return end;
  }

 private:
  const FeatureSet* features_;
  Position<Bits> position_;
  History history_;
};

}  // namespace wildzero
