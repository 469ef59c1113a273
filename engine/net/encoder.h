// Turns a position and its moves into rows. Search and trainer both use this.
#pragma once

#include <algorithm>
#include <span>

#include "engine/net/feature_set.h"
#include "engine/net/pressure.h"
#include "engine/rules/action.h"
#include "engine/rules/attacks.h"

namespace wildzero {

// The state of the game around the board.
struct TurnState {
  static constexpr int kUnrolled = -1;

  int roll = kUnrolled;
  bool worst = false;  // The opponent chooses the move.
  int turn = 1;        // Of a progressive game.
  int moves_left = 1;
};

// Numbers the policy rows of one bank: a mover, and whether its move is picked
// to be the worst.
class MoveLayout {
 public:
  MoveLayout(const FeatureSet& features, int bank)
      : kinds_(features.kinds),
        squares_(features.squares),
        from_(features.from_rows + bank * (kinds_ + 1) * (squares_ + 1)),
        to_(features.to_rows + bank * kinds_ * squares_),
        facts_(bank * kinds_ * (kinds_ + 1)) {}

  // The kind after the last is for odd actions, and the square after the last a
  // hand.
  Row From(Kind kind, Square seen) const {
    return from_ + kind * (squares_ + 1) + seen;
  }
  Row To(Kind kind, Square seen) const { return to_ + kind * squares_ + seen; }
  Row Fact(Kind kind, Kind victim, int flags) const {
    return (facts_ + kind * (kinds_ + 1) + std::min(victim, kinds_)) *
               FeatureSet::kMoveFlags +
           flags;
  }

 private:
  int kinds_;
  int squares_;
  int from_;
  int to_;
  int facts_;
};

// One bit for each wing.
template <typename Bits>
int CastlingRights(const Position<Bits>& position, Color color) {
  const Bits rights = position.castling & position.by_color[color];
  if (rights == 0) return 0;
  const Bits king = position.by_kind[position.rules(color).castling.king];
  return (Has(king, Last(rights)) ? 0 : 1) + (Has(king, First(rights)) ? 0 : 2);
}

// The way round in which `color` sees the board.
template <typename Bits>
int ViewOf(const Position<Bits>& position, Color color) {
  const Rules& rules = position.rules();
  const Bits kings = position.Royals(color);
  const bool on_left = rules.mirrors && kings != 0 &&
                       rules.board.FileOf(First(kings)) < rules.board.files / 2;
  return color + (on_left ? 2 : 0);
}

// Fills the slots of both hands, those of `us` first.
template <typename Bits>
void WriteHands(const Position<Bits>& position, Color us, int kinds,
                int first_row, Row* slots) {
  int index = 0;
  for (const Color color : {us, Other(us)}) {
    for (Kind kind = 0; kind < kinds;
         ++kind, index += FeatureSet::kHandLevels.size()) {
      const int held = position.hands[color][kind];
      for (size_t i = 0; i < FeatureSet::kHandLevels.size() &&
                         held >= FeatureSet::kHandLevels[i];
           ++i) {
        slots[index + i] = first_row + index + i;
      }
    }
  }
}

// Sees the board as the side to move does. The arguments must outlive it.
template <typename Bits>
class Encoder {
 public:
  Encoder(const FeatureSet& features, const Position<Bits>& position,
          TurnState turn = {})
      : features_(features),
        position_(position),
        turn_(turn),
        us_(position.side),
        mover_(features.movers == 2 ? us_ : 0),
        controls_{Control<Bits>(position, kWhite),
                  Control<Bits>(position, kBlack)},
        view_(ViewOf(position, us_)),
        seen_(features.Seen(position.rules().shape)[view_].data()) {}

  void WriteInputs(Inputs& inputs) const {
    inputs.view = view_;
    Row* slots = inputs.slots.data();
    std::fill_n(slots, features_.slot_count, 0);
    const Bits ownerless = position_.Ownerless();
    WritePieces(us_, position_.by_color[us_] & ~ownerless, slots);
    WritePieces(Other(us_), position_.by_color[Other(us_)] | ownerless, slots);
    if (features_.mark_slots != FeatureSet::kAbsent) WriteMarks(slots);
    if (features_.hand_slots != FeatureSet::kAbsent) {
      WriteHands(position_, us_, features_.kinds,
                 features_.hand_rows + mover_ * features_.HandRowsOfMover(),
                 slots + features_.hand_slots);
    }
    WriteState(slots + features_.state_slots);
    if (features_.pressure.enabled)
      WritePressure(features_, position_, controls_, slots);
  }

  void WriteMoves(std::span<const Action> moves, MoveRows* rows) const {
    const auto& checks = controls_[us_].checking;
    const MoveLayout layout = Layout();
    for (const Action move : moves) {
      const bool plain = move.type() <= Action::kCapture && !move.promotes();
      if (plain) [[likely]] {
        const Square to = move.to();
        const Kind piece = move.piece();
        const int flags = Threatened(to) + 2 * Threatened(move.from()) +
                          4 * static_cast<int>(Has(checks[piece], to));
        rows->from = layout.From(piece, seen_[move.from()]);
        rows->to = layout.To(piece, seen_[to]);
        rows->fact = layout.Fact(piece, position_.kind_on[to], flags);
      } else {
        WriteSpecialMove(layout, move, *rows);
      }
      ++rows;
    }
  }

  MoveLayout Layout() const {
    return {features_, (turn_.worst ? features_.movers : 0) + mover_};
  }
  Square Seen(Square square) const { return seen_[square]; }

  // Whether a royal piece of the side to move stands attacked.
  bool KingIsAttacked() const {
    return (position_.Royals(us_) & controls_[Other(us_)].attacked) != 0;
  }

  // 1 if the other side could capture there, else 0.
  int Threatened(Square square) const {
    return static_cast<int>(Has(controls_[Other(us_)].attacked, square));
  }

  // Whether `move` brings a piece to where it attacks the enemy king by a leap
  // or a line.
  bool Checks(Action move) const {
    return Has(controls_[us_].checking[move.arriving()], move.to());
  }

 private:
  int Owner(Color color) const { return color == us_ ? 0 : 1; }

  void WritePieces(Color color, Bits pieces, Row* slots) const {
    constexpr int kStates = FeatureSet::kThreatStates;
    const int per_kind = features_.squares * kStates;
    const int first = features_.piece_rows +
                      (2 * mover_ + Owner(color)) * features_.kinds * per_kind;
    const Bits attacked = controls_[Other(color)].attacked;
    const Bits defended = controls_[color].attacked;
    for (const Square square : Each(pieces)) {
      const int threat = static_cast<int>(Has(attacked, square)) +
                         2 * static_cast<int>(Has(defended, square));
      slots[square] = first + position_.kind_on[square] * per_kind +
                      seen_[square] * kStates + threat;
    }
  }

  void WriteMarks(Row* slots) const {
    for (const Square square : Each(position_.promoted)) {
      slots[features_.mark_slots + square] =
          features_.mark_rows +
          Owner(position_.ColorOn(square)) * features_.kinds +
          position_.kind_on[square];
    }
  }

  int Status() const {
    const int clock =
        std::min(position_.quiet_plies / FeatureSet::kPliesPerClockLevel,
                 FeatureSet::kClockLevels - 1);
    const int flags =
        (KingIsAttacked() ? 2 : 0) + (position_.en_passant != 0 ? 1 : 0);
    return flags * FeatureSet::kClockLevels + clock;
  }

  void WriteState(Row* slots) const {
    const FeatureSet& f = features_;
    slots[0] = f.castling_rows + view_ * 16 +
               CastlingRights(position_, us_) * 4 +
               CastlingRights(position_, Other(us_));
    slots[1] = f.status_rows + Status();
    if (f.check_rows != FeatureSet::kAbsent) {
      slots[2] = f.check_rows + position_.checks_left[us_] * f.checks +
                 position_.checks_left[Other(us_)];
    }
    if (f.delay_rows != FeatureSet::kAbsent) {
      slots[3] = f.delay_rows +
                 std::max(f.castling_delay + 1 - position_.move_number, 0);
    }
    if (turn_.roll != TurnState::kUnrolled) {
      slots[4] = f.roll_rows + 2 * turn_.roll + (turn_.worst ? 1 : 0);
    }
    if (f.turn_rows != FeatureSet::kAbsent) {
      constexpr int kLongest = FeatureSet::kLongestSeries;
      slots[5] = f.turn_rows + std::min(turn_.turn, kLongest) - 1;
      slots[6] = f.moves_left_rows + std::min(turn_.moves_left, kLongest) - 1;
    }
  }

  // The rows of the kind after the last: castling on each wing, a pass, a pick
  // by its whereabouts, and then a drop or a pick by its marks.
  Row OddOrigin(const MoveLayout& layout, Action action) const {
    constexpr int kPassRow = 2;
    constexpr int kPickRows = 3;
    constexpr int kMarkRows = 6;
    int index = action.type() - Action::kKingside;
    if (action.type() == Action::kPass) index = kPassRow;
    if (action.type() == Action::kDrop) index = kMarkRows + action.marks();
    if (action.type() == Action::kPick) {
      index = action.whereabouts() == Action::kInHand && action.marks() != 0
                  ? kMarkRows + action.marks()
                  : kPickRows + action.whereabouts();
    }
    return layout.From(features_.kinds, std::min(index, features_.squares));
  }

  // Anything but a plain move or capture.
  void WriteSpecialMove(const MoveLayout& layout, Action move,
                        MoveRows& rows) const {
    constexpr int kSpecial = 8;
    const Square to = move.to();
    // A drop comes from nowhere, so its second flag says if it is defended.
    const bool moves = move.type() <= Action::kQueenside;
    const int second = moves
                           ? Threatened(move.from())
                           : static_cast<int>(Has(controls_[us_].attacked, to));
    if (move.type() <= Action::kEnPassant) {
      rows.from = layout.From(move.piece(), seen_[move.from()]);
    } else if (move.type() == Action::kDrop && move.marks() == 0) {
      rows.from = layout.From(move.piece(), features_.squares);
    } else {
      rows.from = OddOrigin(layout, move);
    }
    const int flags = Threatened(to) + 2 * second +
                      4 * static_cast<int>(Checks(move)) + kSpecial;
    const Kind victim =
        move.type() <= Action::kEnPassant ? position_.kind_on[to] : kNoKind;
    rows.to = layout.To(move.arriving(), seen_[to]);
    rows.fact = layout.Fact(move.arriving(), victim, flags);
  }

  const FeatureSet& features_;
  const Position<Bits>& position_;
  const TurnState turn_;
  const Color us_;
  const int mover_;
  const Controls<Bits> controls_;
  const int view_;
  const uint8_t* seen_;
};

}  // namespace wildzero
