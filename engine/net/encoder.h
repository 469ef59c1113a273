// Turns a position and its moves into rows. Search and trainer both use this.
#pragma once

#include <algorithm>
#include <span>

#include "engine/net/feature_set.h"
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
        attacks_{AttackMap(position, kWhite), AttackMap(position, kBlack)},
        view_(us_ + (KingIsOnLeft() ? 2 : 0)),
        seen_(features.seen[view_].data()) {}

  void WriteInputs(Inputs& inputs) const {
    inputs.view = view_;
    Row* slots = inputs.slots.data();
    std::fill_n(slots, features_.slot_count, 0);
    WritePieces(us_, slots);
    WritePieces(Other(us_), slots);
    if (features_.mark_slots != FeatureSet::kAbsent) WriteMarks(slots);
    if (features_.hand_slots != FeatureSet::kAbsent) WriteHands(slots);
    WriteState(slots + features_.state_slots);
  }

  void WriteMoves(std::span<const Action> moves, MoveRows* rows) const {
    const std::array<Bits, kKindsIn<Bits>> checks = CheckingSquares();
    for (const Action move : moves)
      *rows++ = RowsOf(move, checks[move.arriving()]);
  }

 private:
  int Owner(Color color) const { return color == us_ ? 0 : 1; }

  bool KingIsOnLeft() const {
    const Rules& rules = position_.rules();
    const Bits kings = position_.Royals(us_);
    return rules.mirrors && kings != 0 &&
           rules.board.FileOf(First(kings)) < rules.board.files / 2;
  }

  void WritePieces(Color color, Row* slots) const {
    constexpr int kStates = FeatureSet::kThreatStates;
    const int per_kind = features_.squares * kStates;
    const int first = features_.piece_rows +
                      (2 * mover_ + Owner(color)) * features_.kinds * per_kind;
    for (const Square square : Each(position_.by_color[color])) {
      const int threat = (Has(attacks_[Other(color)], square) ? 1 : 0) +
                         (Has(attacks_[color], square) ? 2 : 0);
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

  void WriteHands(Row* slots) const {
    constexpr int kLevels = FeatureSet::kHandLevels.size();
    const int first =
        features_.hand_rows + 2 * mover_ * features_.kinds * kLevels;
    int index = 0;
    for (const Color color : {us_, Other(us_)}) {
      for (Kind kind = 0; kind < features_.kinds; ++kind) {
        for (const int level : FeatureSet::kHandLevels) {
          slots[features_.hand_slots + index] =
              position_.hands[color][kind] >= level ? first + index : 0;
          ++index;
        }
      }
    }
  }

  // One bit for each wing.
  int CastlingRights(Color color) const {
    const Bits rights = position_.castling & position_.by_color[color];
    if (rights == 0) return 0;
    const Bits king = position_.by_kind[position_.rules(color).castling.king];
    return (Has(king, Last(rights)) ? 0 : 1) +
           (Has(king, First(rights)) ? 0 : 2);
  }

  int Status() const {
    const bool check = (position_.Royals(us_) & attacks_[Other(us_)]) != 0;
    const int clock =
        std::min(position_.quiet_plies / FeatureSet::kPliesPerClockLevel,
                 FeatureSet::kClockLevels - 1);
    const int flags = (check ? 2 : 0) + (position_.en_passant != 0 ? 1 : 0);
    return flags * FeatureSet::kClockLevels + clock;
  }

  void WriteState(Row* slots) const {
    const FeatureSet& f = features_;
    slots[0] = f.castling_rows + view_ * 16 + CastlingRights(us_) * 4 +
               CastlingRights(Other(us_));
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

  // By kind, where a piece would attack the enemy king by a leap or a line.
  std::array<Bits, kKindsIn<Bits>> CheckingSquares() const {
    std::array<Bits, kKindsIn<Bits>> squares{};
    const Bits kings = position_.Royals(Other(us_));
    if (kings == 0) return squares;
    const Square king = First(kings);
    const Tables<Bits>& tables = *position_.tables;
    const Bits straight = tables.lines.Straight(king, position_.occupied());
    const Bits diagonal = tables.lines.Diagonal(king, position_.occupied());
    for (const Kind kind : Each(position_.rules(us_).kinds)) {
      const PieceTable<Bits>& piece = tables.piece(us_, kind);
      squares[kind] = piece.leapers[king] | (piece.straight ? straight : 0) |
                      (piece.diagonal ? diagonal : 0);
    }
    return squares;
  }

  MoveRows RowsOf(Action move, Bits checking_squares) const {
    const int kinds = features_.kinds;
    const int squares = features_.squares;
    const int bank = (turn_.worst ? features_.movers : 0) + mover_;
    const bool drop = move.type() == Action::kDrop;
    const Kind source = move.castles() ? kinds : move.piece();
    int origin = drop ? squares : seen_[move.from()];
    if (move.castles()) origin = move.type() == Action::kKingside ? 0 : 1;
    const Kind victim =
        move.type() == Action::kCapture ? position_.kind_on[move.to()] : kinds;
    // A drop comes from nowhere, so its second flag says if it is defended.
    const Bits threats = attacks_[Other(us_)];
    const bool second =
        drop ? Has(attacks_[us_], move.to()) : Has(threats, move.from());
    const bool special = move.type() >= Action::kEnPassant || move.promotes();
    const int flags = (Has(threats, move.to()) ? 1 : 0) + (second ? 2 : 0) +
                      (Has(checking_squares, move.to()) ? 4 : 0) +
                      (special ? 8 : 0);
    const int arrival = bank * kinds + move.arriving();
    return {
        static_cast<Row>(features_.from_rows +
                         (bank * (kinds + 1) + source) * (squares + 1) +
                         origin),
        static_cast<Row>(features_.to_rows + arrival * squares +
                         seen_[move.to()]),
        static_cast<Row>(
            (arrival * (kinds + 1) + victim) * FeatureSet::kMoveFlags + flags)};
  }

  const FeatureSet& features_;
  const Position<Bits>& position_;
  const TurnState turn_;
  const Color us_;
  const int mover_;
  const std::array<Bits, 2> attacks_;
  const int view_;
  const uint8_t* seen_;
};

}  // namespace wildzero
