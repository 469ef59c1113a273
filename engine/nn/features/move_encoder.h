// Finds the policy slots and the feature of each move.
#pragma once

#include <algorithm>
#include <span>

#include "engine/nn/features/input_feature.h"

namespace wildzero {

template <typename Bits>
class MoveEncoder {
 public:
  explicit MoveEncoder(const BoardView<Bits>& view)
      : position_(view.position),
        ours_(view.attacks[view.us()]),
        theirs_(view.attacks[Other(view.us())]),
        seen_(view.features.Seen(position_.rules().shape)[view.orientation]
                  .data()),
        kinds_(view.features.kinds),
        squares_(view.features.squares),
        struck_(view.state == nullptr ? kNoSquare
                                      : view.state->umpire.calls.capture) {
    // There is a bank for each mover, and again for moves picked as the worst.
    const bool worst =
        view.state != nullptr && view.state->chooser() != view.state->mover();
    const int bank = (worst ? view.features.movers : 0) + view.Mover(view.us());
    first_from_ =
        view.features.from_slots + bank * (kinds_ + 1) * (squares_ + 1);
    first_to_ = view.features.to_slots + bank * kinds_ * squares_;
    first_wall_ = view.features.wall_slots + bank * squares_;
    first_pair_ = bank * kinds_ * (kinds_ + 1);
  }

  void Write(std::span<const Action> moves,
             MoveFeatures* __restrict out) const {
    for (size_t i = 0; i < moves.size(); ++i) {
      const Action move = moves[i];
      if (move.type() <= Action::kCapture && !move.has_extra()) [[likely]] {
        out[i] = PlainMove(move);
      } else {
        out[i] = SpecialMove(move);
      }
    }
    if (struck_ == kNoSquare) return;
    // An enemy of unknown kind stands where one has just captured.
    for (size_t i = 0; i < moves.size(); ++i) {
      if (moves[i].to() != struck_) continue;
      out[i].feature = Feature(moves[i].arriving(), 0,
                               out[i].feature % FeatureSet::kMoveFlags);
    }
  }

 private:
  // The kind after the last is for odd actions, and the square after the last a
  // hand.
  PolicySlot From(Kind kind, Square seen) const {
    return first_from_ + kind * (squares_ + 1) + seen;
  }
  PolicySlot To(Kind kind, Square seen) const {
    return first_to_ + kind * squares_ + seen;
  }
  uint16_t Feature(Kind kind, Kind victim, int flags) const {
    return (first_pair_ + kind * (kinds_ + 1) + std::min(victim, kinds_)) *
               FeatureSet::kMoveFlags +
           flags;
  }

  static int Flags(bool target_attacked, bool origin_attacked, bool checks) {
    return static_cast<int>(target_attacked) +
           2 * static_cast<int>(origin_attacked) + 4 * static_cast<int>(checks);
  }

  MoveFeatures PlainMove(Action move) const {
    const Square to = move.to();
    const Kind piece = move.piece();
    const int flags = Flags(theirs_.Attacks(to), theirs_.Attacks(move.from()),
                            Has(ours_.checking[piece], to));
    return {From(piece, seen_[move.from()]), To(piece, seen_[to]),
            Feature(piece, position_.kind_on[to], flags)};
  }

  MoveFeatures SpecialMove(Action move) const {
    constexpr int kSpecial = 8;
    const Square to = move.to();
    // A drop comes from nowhere, so its second flag says if it is defended.
    const bool second = move.type() <= Action::kQueenside
                            ? theirs_.Attacks(move.from())
                            : ours_.Attacks(to);
    const int flags =
        Flags(theirs_.Attacks(to), second, ours_.Checks(move)) + kSpecial;
    const Kind victim =
        move.type() <= Action::kEnPassant ? position_.kind_on[to] : kNoKind;
    const PolicySlot target = move.type() == Action::kWall
                                  ? first_wall_ + seen_[to]
                                  : To(move.arriving(), seen_[to]);
    return {Origin(move), target, Feature(move.arriving(), victim, flags)};
  }

  // The slots of the kind after the last are for castling on each wing, a pass,
  // a pick by its whereabouts, and then a drop or a pick by its marks.
  PolicySlot Origin(Action action) const {
    constexpr int kPassSlot = 2;
    constexpr int kPickSlots = 3;
    constexpr int kMarkSlots = 6;
    if (action.gates())
      return From(action.extra_value(), seen_[GateOf(position_, action)]);
    if (action.captures_on_the_way()) {
      return From(action.piece(),
                  seen_[VictimOnTheWay(position_.rules().board, action)]);
    }
    if (action.type() <= Action::kEnPassant)
      return From(action.piece(), seen_[action.from()]);
    if (action.type() == Action::kDrop && action.marks() == 0)
      return From(action.piece(), squares_);
    int index = action.type() - Action::kKingside;
    if (action.type() == Action::kPass || action.type() == Action::kRest)
      index = kPassSlot;
    if (action.type() == Action::kDrop) index = kMarkSlots + action.marks();
    if (action.type() == Action::kPick) {
      index = action.whereabouts() == Action::kInHand && action.marks() != 0
                  ? kMarkSlots + action.marks()
                  : kPickSlots + action.whereabouts();
    }
    return From(kinds_, std::min(index, squares_));
  }

  const Position<Bits>& position_;
  const SideAttacks<Bits>& ours_;
  const SideAttacks<Bits>& theirs_;
  const uint8_t* const seen_;
  const int kinds_;
  const int squares_;
  const Square struck_;
  int first_from_;
  int first_to_;
  int first_wall_;
  int first_pair_;
};

}  // namespace wildzero
