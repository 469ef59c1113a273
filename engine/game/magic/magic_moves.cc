#include "engine/game/magic/magic_moves.h"

#include "engine/game/magic/magic_effects.h"
#include "engine/rules/generator.h"

namespace wildzero {
namespace {

// Whether the king on `king` would be in check on `square`.
template <typename Bits>
bool IsChecked(const MagicPosition<Bits>& position, Square king, Square square,
               Bits occupied) {
  const Bits checkers =
      Checkers<Bits>(position, square, position.ColorOn(king), occupied);
  return Has(position.marked[kCloak], king) ? HasSeveral(checkers)
                                            : checkers != 0;
}

template <typename Bits>
bool AnyKingIsChecked(const MagicPosition<Bits>& position, Color color,
                      Bits occupied) {
  for (const Square king : Each(GuardedKings<Bits>(position, color))) {
    if (IsChecked(position, king, king, occupied)) return true;
  }
  return false;
}

// The square behind an adjacent piece, if there are both.
template <typename Bits>
Bits Hop(const MagicPosition<Bits>& position, Square from, int files,
         int ranks) {
  const Geometry& board = position.rules().board;
  const bool wraps =
      position.rules(position.side).pieces[position.kind_on[from]].cylindrical;
  const auto file_after = [&](int steps) {
    const int file = board.FileOf(from) + steps * files;
    return wraps ? (file + 2 * board.files) % board.files : file;
  };
  const int rank = board.RankOf(from);
  const bool hops =
      board.Holds(file_after(2), rank + 2 * ranks) &&
      Has(position.occupied(), board.At(file_after(1), rank + ranks));
  return hops ? Bit<Bits>(board.At(file_after(2), rank + 2 * ranks)) : 0;
}

// Where a piece with a jumper could go if the square were empty.
template <typename Bits>
Bits Jumps(const MagicPosition<Bits>& position, Kind kind, Square from) {
  const Color us = position.side;
  const PieceTable<Bits>& piece = position.tables->piece(us, kind);
  Bits targets = ReachOf(*position.tables, piece, from, Bits{0}).quiet |
                 LongStepTargets(piece, from, Bits{0});
  if (Has(position.rules(us).pawns, kind)) {
    targets |= Hop(position, from, 0, us == kWhite ? 1 : -1);
  }
  if (Has(position.rules(us).royals, kind)) {
    for (const int files : {-1, 0, 1}) {
      for (const int ranks : {-1, 0, 1})
        targets |= Hop(position, from, files, ranks);
    }
  }
  return targets & piece.region;
}

// What the sinks for legal moves and for tries share.
template <typename Bits>
class MagicSink {
 public:
  static constexpr bool kJudges = true;

  MagicSink(const MagicPosition<Bits>& position, ActionList& list)
      : position_(position),
        us_(position.side),
        rules_(position.rules(us_)),
        list_(list) {
    list_.clear();
  }

  void Add(Action move) {
    if (move.type() == Action::kDrop && !position_.marked_in_hand.empty()) {
      AddDropOfEachSort(move);
    } else {
      list_.push_back(move);
    }
  }
  void AddAll(Action pattern, Bits targets) {
    for (const Square to : Each(targets)) Add(Action(pattern.bits() | to));
  }

  // What may be captured, given what could be without magic.
  Bits Victims(Bits usual) const {
    return (usual | position_.Ownerless()) &
           ~position_.PiecesOf(kWhite, rules_.uncapturable) &
           ~position_.PiecesOf(kBlack, rules_.uncapturable);
  }

  // Changes where one piece can go.
  void Adjust(Kind kind, Square from, Reach<Bits>& reach) const {
    if (Has(position_.marked[kJumper], from))
      reach.quiet |= Jumps(position_, kind, from);
    if (!Has(rules_.spellcasters(), kind)) return;
    reach.capture &= ~(position_.by_color[us_] | position_.Ownerless());
    if (Has(rules_.charmers, kind))
      reach.capture &= ~position_.Royals(Other(us_));
  }

 protected:
  const MagicPosition<Bits>& position_;
  const Color us_;
  const SideRules& rules_;
  ActionList& list_;

 private:
  void AddDropOfEachSort(Action drop) {
    int unmarked = position_.hands[us_][drop.piece()];
    Marks last = 0;
    for (const Piece& piece : position_.marked_in_hand) {
      if (piece.kind != drop.piece() || piece.color != us_) continue;
      --unmarked;
      if (piece.marks != last)
        list_.push_back(Action::Drop(piece.kind, drop.to(), piece.marks));
      last = piece.marks;
    }
    if (unmarked > 0) list_.push_back(drop);
  }
};

template <typename Bits>
class LegalSink : public MagicSink<Bits> {
  using MagicSink<Bits>::position_;
  using MagicSink<Bits>::us_;
  using MagicSink<Bits>::rules_;
  using MagicSink<Bits>::list_;

 public:
  LegalSink(const MagicPosition<Bits>& position, ActionList& list,
            KindSet movers, bool one_is_enough)
      : MagicSink<Bits>(position, list),
        movers_(movers),
        one_is_enough_(one_is_enough),
        has_shortcuts_(position.rules().only_riders && rules_.may_give_check &&
                       rules_.drops_may_check && rules_.move_rules.empty() &&
                       !rules_.captures_explode &&
                       !position.rules(Other(us_)).captures_explode),
        in_check_(Magic<Bits>::InCheck(position, us_)),
        attacked_(AttackMap<Bits>(position, Other(us_))),
        blocks_(in_check_ ? Magic<Bits>::Blocks(position)
                          : position.tables->all) {}

  bool found() const { return !list_.empty(); }
  bool done() const { return one_is_enough_ && found(); }
  // The kinds of piece whose moves are wanted.
  KindSet movers() const { return movers_; }
  bool IsInCheck() const { return in_check_; }
  bool Exposes(Square king, Square square) const {
    return IsChecked(position_, king, square,
                     position_.occupied() ^ Bit<Bits>(king));
  }

  bool Allows(Action move) const {
    if (move.captures() && IsCloaked(move)) return false;
    const bool ordinary = has_shortcuts_ && !move.castles() &&
                          move.type() != Action::kEnPassant &&
                          !Has(rules_.royals | rules_.bombs, move.piece()) &&
                          !Has(rules_.royals, move.arriving());
    if (!ordinary) return SurvivesTrial(move);
    if (move.type() == Action::kDrop) return Has(blocks_, move.to());
    if (!move.captures() && !Has(blocks_, move.to())) return false;
    // A piece that nothing attacks shields nothing.
    return (!in_check_ && !Has(attacked_, move.from())) || SurvivesTrial(move);
  }

 private:
  // A cloak does not stop a spell, except on a king.
  bool IsCloaked(Action capture) const {
    const Square victim = Magic<Bits>::VictimSquare(position_, capture);
    return Has(position_.marked[kCloak], victim) &&
           (!Has(rules_.spellcasters(), capture.piece()) ||
            Has(position_.Royals(Other(us_)), victim)) &&
           !HasSeveral(
               Attackers<Bits>(position_, victim, us_, position_.occupied()));
  }

  // A king that was not in view before the move is not lost by it.
  bool Loses(const Position<Bits>& after, Color color) const {
    return HasLostKing(after, color) && !HasLostKing<Bits>(position_, color);
  }

  bool SurvivesTrial(Action move) const {
    MagicPosition<Bits> after = position_;
    MovePiecesByMagic(after, move);
    if (Loses(after, us_)) return false;
    if (Loses(after, Other(us_))) return true;
    if (!ObeysMoveRules<Bits>(position_, after, move)) return false;
    const bool may_check =
        rules_.may_give_check &&
        (rules_.drops_may_check || move.type() != Action::kDrop);
    return (may_check || !Magic<Bits>::InCheck(after, Other(us_))) &&
           !Magic<Bits>::InCheck(after, us_);
  }

  const KindSet movers_;
  const bool one_is_enough_;
  // Whether most moves can be judged without making them.
  const bool has_shortcuts_;
  const bool in_check_;
  const Bits attacked_;
  const Bits blocks_;
};

template <typename Bits>
class TrySink : public MagicSink<Bits> {
  using MagicSink<Bits>::position_;
  using MagicSink<Bits>::us_;
  using MagicSink<Bits>::rules_;

 public:
  using MagicSink<Bits>::MagicSink;

  // No try is sure enough to make the others needless.
  static bool found() { return false; }
  static bool done() { return false; }
  static KindSet movers() { return kAllKinds; }
  static bool IsInCheck() { return false; }
  static bool Exposes(Square /*king*/, Square /*square*/) { return false; }
  static bool Allows(Action /*move*/) { return true; }

  Bits Victims(Bits usual) const {
    return MagicSink<Bits>::Victims(usual) | Empty();
  }

  void Adjust(Kind kind, Square from, Reach<Bits>& reach) const {
    MagicSink<Bits>::Adjust(kind, from, reach);
    if (Has(position_.marked[kJumper], from))
      reach.quiet |= HopsOverUnseen(kind, from);
    // One try stands for both a move to a square and a capture there.
    reach.capture &= ~(reach.quiet & Empty());
    if (Has(rules_.pawns, kind)) reach.capture &= ~position_.en_passant;
  }

 private:
  Bits Empty() const { return position_.tables->all & ~position_.occupied(); }

  Bits HopsOverUnseen(Kind kind, Square from) const {
    MagicPosition<Bits> crowded = position_;
    crowded.by_color[Other(us_)] |= Empty();
    return Jumps(crowded, kind, from);
  }
};

template <typename Bits, typename Sink>
void Fill(const Position<Bits>& position, Sink sink) {
  Generator(position, sink).Generate();
}

}  // namespace

template <typename Bits>
bool Magic<Bits>::InCheck(const MagicPosition<Bits>& position, Color color) {
  return AnyKingIsChecked(position, color, position.occupied());
}

template <typename Bits>
Bits Magic<Bits>::Blocks(const MagicPosition<Bits>& position) {
  const Bits occupied = position.occupied();
  Bits blocks = position.rules().only_riders
                    ? AttackMap<Bits>(position, Other(position.side))
                    : position.tables->all;
  blocks &= ~occupied;
  for (const Square square : Each(blocks)) {
    if (AnyKingIsChecked(position, position.side,
                         occupied | Bit<Bits>(square))) {
      blocks ^= Bit<Bits>(square);
    }
  }
  return blocks;
}

template <typename Bits>
bool Magic<Bits>::HasMove(const MagicPosition<Bits>& position) {
  if (!position.rules().magic) return wildzero::HasMove<Bits>(position);
  ActionList moves;
  Fill<Bits>(position,
             LegalSink(position, moves, kAllKinds, /*one_is_enough=*/true));
  return !moves.empty();
}

template <typename Bits>
void Magic<Bits>::GenerateMoves(const MagicPosition<Bits>& position,
                                KindSet preferred, ActionList& moves) {
  const SideRules& rules = position.rules(position.side);
  if (!position.rules().magic) {
    wildzero::GenerateMoves<Bits>(position, moves);
  } else {
    // A compulsion comes before the preference, and needs all moves to be
    // found.
    const KindSet first =
        rules.must_capture || rules.must_drop ? kAllKinds : preferred;
    Fill<Bits>(position, LegalSink(position, moves, first, false));
    if (moves.empty() && first != kAllKinds) {
      Fill<Bits>(position, LegalSink(position, moves, ~first, false));
    }
  }
  if (preferred == kAllKinds || position.memory.wall_due) return;
  moves.Prefer([&](Action move) { return Has(preferred, move.piece()); });
}

template <typename Bits>
void Magic<Bits>::GenerateTries(const MagicPosition<Bits>& seen,
                                ActionList& tries) {
  Fill<Bits>(seen, TrySink<Bits>(seen, tries));
  tries.Transform([](Action move) { return move.AsTry(); });
}

template <typename Bits>
std::optional<Piece> Magic<Bits>::Spoils(const MagicPosition<Bits>& position,
                                         Action move) {
  const SideRules& captor = position.rules(position.side);
  if (!move.captures() || !captor.captures_to_hand ||
      Has(captor.spellcasters(), move.piece())) {
    return std::nullopt;
  }
  const Piece victim = position.At(VictimSquare(position, move));
  const SideRules& owner = position.rules(victim.color);
  if (Has(owner.royals | owner.ownerless, victim.kind)) return std::nullopt;
  const PieceRules& rules = owner.pieces[victim.kind];
  const Kind pawn =
      victim.born_as == kNoKind ? rules.promoted_from : victim.born_as;
  return Piece{victim.promoted ? pawn : rules.captured_as, victim.color, false,
               victim.marks};
}

template <typename Bits>
void Magic<Bits>::MakeMove(MagicPosition<Bits>& position, Action move) {
  const auto move_pieces = [&] { MovePiecesByMagic(position, move); };
  if (position.tables->has_parts) {
    WithParts<Bits>::MakeMove(position, move, move_pieces);
  } else {
    wildzero::MakeMove<Bits>(position, move, move_pieces);
  }
  RevealCheckers(position);
}

template <typename Bits>
void Magic<Bits>::RevealCheckers(MagicPosition<Bits>& position) {
  if (position.marked[kRing] == 0) return;
  for (const Color color : kColors) {
    for (const Square king : Each(position.Royals(color))) {
      position.marked[kRing] &=
          ~Attackers<Bits>(position, king, Other(color), position.occupied());
    }
  }
}

template struct Magic<Bits64>;
template struct Magic<Bits128>;
template struct Magic<Bits256>;

}  // namespace wildzero
