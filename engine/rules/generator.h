// The move generator's algorithm, for those that give it a sink.
//
// A sink takes the moves, singly (Add) or as sets of targets (AddAll), and says
// whether it has any (found) and whether it has enough (done). One whose
// kJudges is true also says what is legal; magic_moves.cc explains its further
// methods.
#pragma once

#include <algorithm>
#include <array>

#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"

namespace wildzero {

template <typename Bits, typename Sink>
class Generator {
 public:
  Generator(const Position<Bits>& position, Sink& sink)
      : position_(position),
        tables_(*position.tables),
        us_(position.side),
        rules_(position.rules(us_)),
        sink_(sink),
        occupied_(position.occupied()),
        empty_(tables_.all & ~occupied_),
        test_quiets_(Sink::kJudges || !tables_.sides[us_].masks_suffice),
        test_captures_(test_quiets_ || rules_.captures_explode) {
    if (!test_quiets_ && rules_.obeys_check) FindChecksAndPins();
  }

  void Generate() {
    if (rules_.must_drop) {
      AddDrops();
      if (sink_.found()) return;
    }
    if (rules_.must_capture) {
      AddMoves(0, Victims());
      AddEnPassant();
      if (sink_.found()) return;
      AddMoves(empty_, 0);
    } else {
      AddMoves(empty_, Victims());
      AddEnPassant();
    }
    if (Done()) return;
    if (rules_.drops && !rules_.must_drop) AddDrops();
    if ((position_.castling & position_.by_color[us_]) != 0) AddCastling();
  }

 private:
  bool Done() const { return sink_.done(); }

  KindSet Movers() const {
    if constexpr (Sink::kJudges) return rules_.kinds & sink_.movers();
    return rules_.kinds;
  }

  [[gnu::noinline]] bool IsLegal(Action move) const {
    if constexpr (Sink::kJudges) return sink_.Allows(move);
    return LeavesLegalPosition(position_, move);
  }

  bool IsInCheck() const {
    if constexpr (Sink::kJudges) return sink_.IsInCheck();
    return InCheck(position_, us_);
  }

  // Whether the king on `king` would be in check on `square`.
  bool Exposes(Square king, Square square) const {
    if constexpr (Sink::kJudges) return sink_.Exposes(king, square);
    return Checkers(position_, square, us_, occupied_ ^ Bit<Bits>(king)) != 0;
  }

  Bits Victims() const {
    const Bits own = rules_.captures_own
                         ? position_.by_color[us_] & ~position_.Royals(us_)
                         : 0;
    const Bits usual = position_.by_color[Other(us_)] | own;
    if constexpr (Sink::kJudges) return sink_.Victims(usual);
    return usual;
  }

  void FindChecksAndPins() {
    king_ = position_.Royals(us_);
    if (king_ == 0) return;
    const Square king = First(king_);
    if (ShieldedByEnemyKing(position_, king, Other(us_))) return;
    const Bits enemies = position_.by_color[Other(us_)];
    const SideTable<Bits>& enemy = tables_.sides[Other(us_)];
    for (const Kind kind : Each(enemy.leap_attackers)) {
      const Bits leapers = enemy.pieces[kind].leapers[king];
      for (const Square checker :
           Each(leapers & enemies & position_.by_kind[kind])) {
        evasions_ &= Bit<Bits>(checker);
      }
    }
    // Looking through our own pieces finds both checks and pins.
    const Bits sliders =
        (tables_.lines.Straight(king, enemies) & position_.straight) |
        (tables_.lines.Diagonal(king, enemies) & position_.diagonal);
    for (const Square slider : Each(sliders & enemies)) {
      const Bits between = tables_.lines.Between(king, slider);
      const Bits blockers = between & occupied_;
      if (blockers == 0) {
        evasions_ &= between | Bit<Bits>(slider);
      } else if (!HasSeveral(blockers)) {
        pinned_ |= blockers;
        pin_rays_[pin_count_++] = between | Bit<Bits>(slider);
      }
    }
  }

  Bits PinRay(Square pinned) const {
    return *std::find_if(pin_rays_.begin(), pin_rays_.begin() + pin_count_,
                         [&](Bits ray) { return Has(ray, pinned); });
  }

  Bits SafeForKing(Bits targets) const {
    for (const Square to : Each(targets)) {
      if (Checkers(position_, to, us_, occupied_ ^ king_) != 0) {
        targets ^= Bit<Bits>(to);
      }
    }
    return targets;
  }

  void AddMoves(Bits quiet_targets, Bits capture_targets) {
    for (const Kind kind : Each(Movers())) {
      const PieceTable<Bits>& piece = tables_.piece(us_, kind);
      const Bits origins = position_.Pieces(us_, kind);
      if (MoveFreely(piece, origins)) [[likely]] {
        AddFreeMoves(piece, kind, origins, {quiet_targets, capture_targets});
        if (Done()) return;
        continue;
      }
      for (const Square from : Each(origins)) {
        Reach<Bits> reach = ReachOf(tables_, piece, from, occupied_);
        if (Has(piece.long_step_origins, from)) {
          reach.quiet |= LongStepTargets(piece, from, occupied_);
        }
        if constexpr (Sink::kJudges) sink_.Adjust(kind, from, reach);
        reach.quiet &= quiet_targets;
        reach.capture &= capture_targets;
        if (position_.en_passant != 0 && Has(rules_.pawns, kind)) [[unlikely]] {
          reach.quiet &= ~(position_.en_passant & piece.leaps[from].capture);
        }
        AddPieceMoves(piece, kind, from, reach);
        if (Done()) return;
      }
    }
  }

  // Whether these pieces need only end any check, and go by the fast tables.
  bool MoveFreely(const PieceTable<Bits>& piece, Bits origins) const {
    return !test_quiets_ && !piece.has_paths &&
           ((origins & (king_ | pinned_)) | position_.en_passant) == 0;
  }

  // Has a loop for each way of moving, so that a piece costs few tests.
  void AddFreeMoves(const PieceTable<Bits>& piece, Kind kind, Bits origins,
                    Reach<Bits> targets) {
    targets.quiet &= evasions_;
    if (!test_captures_) targets.capture &= evasions_;
    const auto add = [&](Square from, Reach<Bits> reach) {
      if (Has(piece.long_step_origins, from))
        reach.quiet |= LongStepTargets(piece, from, occupied_);
      AddTargets(piece, kind, from,
                 {reach.quiet & targets.quiet, reach.capture & targets.capture},
                 /*test_quiets=*/false, test_captures_);
    };
    if (piece.straight || piece.diagonal) {
      for (const Square from : Each(origins)) {
        add(from, ReachOf(tables_, piece, from, occupied_));
        if (Done()) return;
      }
    } else {
      for (const Square from : Each(origins)) {
        add(from, piece.leaps[from]);
        if (Done()) return;
      }
    }
  }

  [[gnu::always_inline]] void AddPieceMoves(const PieceTable<Bits>& piece,
                                            Kind kind, Square from,
                                            Reach<Bits> reach) {
    Bits allowed = evasions_;
    if (Has(king_, from)) {
      allowed = SafeForKing(reach.quiet | reach.capture);
    } else if (Has(pinned_, from)) [[unlikely]] {
      allowed &= PinRay(from);
    }
    reach.quiet &= allowed;
    if (!test_captures_) reach.capture &= allowed;
    AddTargets(piece, kind, from, reach, test_quiets_, test_captures_);
  }

  [[gnu::always_inline]] void AddTargets(const PieceTable<Bits>& piece,
                                         Kind kind, Square from,
                                         Reach<Bits> reach, bool test_quiets,
                                         bool test_captures) {
    const Action quiet(Action::kQuiet, kind, from, 0);
    const Action capture(Action::kCapture, kind, from, 0);
    const Bits touched = reach.quiet | reach.capture | Bit<Bits>(from);
    if (test_quiets || (touched & piece.promotion_region) != 0) [[unlikely]] {
      AddSingly(quiet, reach.quiet, test_quiets);
      AddSingly(capture, reach.capture, test_captures);
      return;
    }
    sink_.AddAll(quiet, reach.quiet);
    if (!test_captures) {
      sink_.AddAll(capture, reach.capture);
    } else if (reach.capture != 0) {
      AddSingly(capture, reach.capture, /*test=*/true);
    }
  }

  // `pattern` is a move without its target.
  [[gnu::noinline]] void AddSingly(Action pattern, Bits targets, bool test) {
    const PieceRules& piece = rules_.pieces[pattern.piece()];
    const bool may_promote =
        pattern.type() == Action::kEnPassant
            ? piece.promotes_en_passant
            : pattern.captures() || !piece.promotes_only_by_capture;
    const bool leaves_zone = piece.promotes_on_leaving &&
                             Has(piece.promotion_region, pattern.from());
    for (const Square to : Each(targets)) {
      const Action move(pattern.bits() | to);
      const bool promotes =
          may_promote && (leaves_zone || Has(piece.promotion_region, to));
      const bool forced = promotes && Has(piece.forced_promotion, to);
      if (!forced) AddIfLegal(move, test);
      if (!forced && (!promotes || move.type() == Action::kEnPassant)) continue;
      for (const Kind kind : Each(piece.promotes_to)) {
        if (MayPromoteTo(kind)) AddIfLegal(move.PromotingTo(kind), test);
      }
    }
  }

  bool MayPromoteTo(Kind kind) const {
    const int limit = rules_.pieces[kind].promotion_limit;
    return limit == 0 || Count(position_.Pieces(us_, kind)) < limit;
  }

  void AddIfLegal(Action move, bool test) {
    if (Done()) return;
    if (!test || IsLegal(move)) sink_.Add(move);
  }

  void AddEnPassant() {
    for (const Square to : Each(position_.en_passant)) {
      for (const Kind kind : Each(rules_.pawns & Movers())) {
        const Bits pawns = tables_.piece(us_, kind).leapers[to];
        for (const Square from : Each(pawns & position_.Pieces(us_, kind))) {
          AddSingly({Action::kEnPassant, kind, from, 0}, Bit<Bits>(to), true);
        }
      }
    }
  }

  Bits DropTargets(Kind kind) const {
    const PieceRules& piece = rules_.pieces[kind];
    Bits targets = empty_ & evasions_ & static_cast<Bits>(piece.drop_region);
    for (const auto& allowed : rules_.drop_rules)
      targets &= allowed(position_, kind);
    if (piece.drop_file_limit == 0) return targets;
    const Bits alike = position_.Pieces(us_, kind);
    for (const Square square : Each(alike)) {
      const Bits file = tables_.lines.AlongFile(square, 0) | Bit<Bits>(square);
      if (Count(file & alike) >= piece.drop_file_limit) targets &= ~file;
    }
    return targets;
  }

  [[gnu::noinline]] bool Mates(Action move) const {
    Position<Bits> after = position_;
    MakeMove(after, move);
    return InCheck(after, after.side) && !HasMove(after);
  }

  void AddDrops() {
    const bool test = test_quiets_ || !rules_.drops_may_check;
    for (const Kind kind : Each(Movers())) {
      if (position_.hands[us_][kind] == 0 && !rules_.unlimited_drops) continue;
      const PieceRules& piece = rules_.pieces[kind];
      const Action pattern = Action::Drop(kind, 0);
      const Bits targets = DropTargets(kind);
      if (test || piece.no_drop_mate || Has(rules_.royals, kind)) {
        AddDropsSingly(pattern, targets);
      } else {
        sink_.AddAll(pattern, targets);
      }
      if (piece.also_drops_as != kNoKind) [[unlikely]]
        AddDropsSingly(pattern.PromotingTo(piece.also_drops_as), targets);
    }
  }

  [[gnu::noinline]] void AddDropsSingly(Action pattern, Bits targets) {
    const bool no_mate = rules_.pieces[pattern.arriving()].no_drop_mate;
    for (const Square to : Each(targets)) {
      const Action drop(pattern.bits() | to);
      if (Done()) return;
      if (IsLegal(drop) && !(no_mate && Mates(drop))) sink_.Add(drop);
    }
  }

  // The squares of one rank from `a` to `b`, both included.
  static Bits Span(Square a, Square b) {
    const Bits high = Bit<Bits>(std::max(a, b));
    return high | (high - Bit<Bits>(std::min(a, b)));
  }

  bool CanCastle(Action move, Square rook) const {
    const Square king = move.from();
    const Bits others = occupied_ ^ Bit<Bits>(king) ^ Bit<Bits>(rook);
    const Bits way = Span(king, move.to()) | Span(rook, RookLanding(move));
    if (((way | Span(king, rook)) & others) != 0) return false;
    if (rules_.obeys_check && Has(rules_.royals, move.piece())) {
      if (IsInCheck()) return false;
      const Bits crossed =
          Span(king, move.to()) & ~Bit<Bits>(king) & ~Bit<Bits>(move.to());
      for (const Square square : Each(crossed)) {
        if (Exposes(king, square)) return false;
      }
    }
    return IsLegal(move);
  }

  void AddCastling() {
    const CastlingRules& castling = rules_.castling;
    if (position_.move_number <= castling.after_move ||
        !Has(Movers(), castling.king)) {
      return;
    }
    const Bits rights = position_.castling & position_.by_color[us_];
    const Square king = First(rights & position_.by_kind[castling.king]);
    for (const Action::Type wing : {Action::kKingside, Action::kQueenside}) {
      const Square rook = CastlingRook(rights, king, wing);
      if (rook == kNoSquare) continue;
      const SquareSet landings =
          wing == Action::kKingside ? castling.kingside : castling.queenside;
      for (const Square to : Each(static_cast<Bits>(landings))) {
        const Action move(wing, castling.king, king, to);
        if (CanCastle(move, rook)) sink_.Add(move);
      }
    }
  }

  const Position<Bits>& position_;
  const Tables<Bits>& tables_;
  const Color us_;
  const SideRules& rules_;
  Sink& sink_;
  const Bits occupied_;
  const Bits empty_;
  // Whether these moves must be made to see if they are legal.
  const bool test_quiets_;
  const bool test_captures_;

  Bits king_ = 0;
  Bits evasions_ = ~Bits{0};  // Where a piece other than the king ends a check.
  Bits pinned_ = 0;
  std::array<Bits, 8> pin_rays_;
  int pin_count_ = 0;
};

}  // namespace wildzero
