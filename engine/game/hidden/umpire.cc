#include "engine/game/hidden/umpire.h"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "engine/rules/attacks.h"
#include "engine/rules/move_generator.h"

namespace wildzero {
namespace {

int DiagonalLength(const Geometry& board, Square square, bool rising) {
  const int file = board.FileOf(rising ? square : board.Mirror(square));
  const int rank = board.RankOf(square);
  return std::min(file, rank) +
         std::min(board.files - 1 - file, board.ranks - 1 - rank);
}

Calls::Check CallFor(const Geometry& board, Square king, Square checker) {
  const int files = board.FileOf(checker) - board.FileOf(king);
  const int ranks = board.RankOf(checker) - board.RankOf(king);
  if (ranks == 0) return Calls::kRank;
  if (files == 0) return Calls::kFile;
  if (std::abs(files) != std::abs(ranks)) return Calls::kKnight;
  const bool rising = files == ranks;
  return DiagonalLength(board, king, rising) >=
                 DiagonalLength(board, king, !rising)
             ? Calls::kLongDiagonal
             : Calls::kShortDiagonal;
}

template <typename Bits>
int CallsFor(const Geometry& board, Square king, Bits checkers) {
  int calls = 0;
  for (const Square checker : Each(checkers))
    calls |= 1 << CallFor(board, king, checker);
  return calls;
}

template <typename Bits>
Bits AfterKingMove(const Position<Bits>& position, Color owner, Bits squares) {
  const SideRules& rules = position.rules(owner);
  Bits reached = 0;
  for (const Kind kind : Each(rules.royals)) {
    const PieceTable<Bits>& king = position.tables->piece(owner, kind);
    for (const Square from : Each(squares)) {
      const Reach<Bits> reach = ReachOf(*position.tables, king, from, Bits{0});
      reached |= reach.quiet | reach.capture;
    }
  }
  if ((squares & static_cast<Bits>(rules.castling.rank)) != 0) {
    reached |=
        static_cast<Bits>(rules.castling.kingside | rules.castling.queenside);
  }
  return reached;
}

// Keeps the squares on which a king would have brought exactly these check
// calls. Reads only the pieces of `us`. A `lone` king has nothing to shield it.
template <typename Bits>
void Narrow(const Position<Bits>& position, Color us, int checks, bool lone,
            Bits& squares) {
  const Bits own = position.by_color[us];
  const SideRules& enemy = position.rules(Other(us));
  squares &= ~own;
  if (enemy.obeys_check && enemy.guarded == Guarded::kOnlyOne) {
    if (checks == 0)
      squares &= ~AttackMap(position, us, lone ? own : position.tables->all);
    for (const Square king : Each(checks == 0 ? 0 : squares)) {
      const int possible = CallsFor(position.rules().board, king,
                                    Attackers(position, king, us, own));
      if ((checks & ~possible) != 0) squares ^= Bit<Bits>(king);
    }
  }
  if (squares == 0) squares = position.tables->all & ~own;
}

}  // namespace

template <typename Bits>
uint8_t Umpire<Bits>::CheckCalls(const Position<Bits>& position) {
  int calls = 0;
  for (const Square king : Each(GuardedKings(position, position.side))) {
    calls |=
        CallsFor(position.rules().board, king,
                 Checkers(position, king, position.side, position.occupied()));
  }
  return calls;
}

template <typename Bits>
int Umpire<Bits>::PawnTries(const Position<Bits>& position) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  Bits targets = 0;
  for (const Kind kind : Each(rules.pawns)) {
    for (const Square from : Each(position.Pieces(us, kind))) {
      targets |= ReachOf(*position.tables, position.tables->piece(us, kind),
                         from, position.occupied())
                     .capture;
    }
  }
  if ((targets & (position.by_color[Other(us)] | position.en_passant)) == 0)
    return 0;
  ActionList moves;
  GenerateMoves(position, moves);
  // The promotions of one capture come together, and count once.
  int count = 0;
  Action last = Action::Pass();
  for (const Action move : moves) {
    if (!move.captures() || !Has(rules.pawns, move.piece())) continue;
    if (move.from() != last.from() || move.to() != last.to()) ++count;
    last = move;
  }
  return count;
}

template <typename Bits>
bool Umpire<Bits>::LooksLikeStart(const Position<Bits>& position, Color color,
                                  const Setup& model) {
  const auto in_model = [&](Color owner, KindSet kinds) {
    return static_cast<Bits>(model.Find(owner, kinds));
  };
  for (Kind kind = 0; kind < position.rules().kind_count(); ++kind) {
    if (position.Pieces(color, kind) != in_model(color, Bit<KindSet>(kind)))
      return false;
  }
  return position.side == model.side &&
         position.move_number == model.move_number &&
         Count(position.by_color[Other(color)]) ==
             Count(in_model(Other(color), ~KindSet{0}));
}

template <typename Bits>
void Umpire<Bits>::Open(const Position<Bits>& position, const Setup& model) {
  calls.checks = CheckCalls(position);
  calls.pawn_tries = PawnTries(position);
  for (const Color us : kColors) {
    const Color them = Other(us);
    Memory<Bits>& memory = memories[us];
    memory.enemy_pawns =
        Count(position.PiecesOf(them, position.rules(them).pawns));
    memory.enemy_pieces = Count(position.by_color[them]) - memory.enemy_pawns;
    memory.checks_given = us == position.side ? 0 : calls.checks;
    memory.king_squares =
        LooksLikeStart(position, us, model)
            ? static_cast<Bits>(model.Find(them, position.rules(them).royals))
            : position.tables->all;
    Narrow(position, us, memory.checks_given, FacesLoneKing(position, us),
           memory.king_squares);
    if (us == position.side && calls.capture != kNoSquare)
      memory.struck = Bit<Bits>(calls.capture);
  }
}

template <typename Bits>
void Umpire<Bits>::Follow(const Position<Bits>& after, Color mover, Action move,
                          Square victim, bool took_pawn) {
  calls = {victim, took_pawn, CheckCalls(after), PawnTries(after)};
  const bool captures = victim != kNoSquare;

  Memory<Bits>& own = memories[mover];
  const Bits crossed = after.tables->lines.Between(move.from(), move.to());
  const PieceTable<Bits>& piece = after.tables->piece(mover, move.piece());
  const bool leapt =
      Has(piece.leaps[move.from()].quiet | piece.leaps[move.from()].capture,
          move.to());
  const Bits cleared = leapt || piece.has_paths ? 0 : crossed;
  own.struck &= ~(cleared | Bit<Bits>(move.to()));
  own.king_squares &= ~cleared;
  own.checks_given = calls.checks;
  own.quiet_plies = after.quiet_plies == 0 ? 0 : own.quiet_plies + 1;
  if (captures)
    --(took_pawn || own.enemy_pieces <= 1 ? own.enemy_pawns : own.enemy_pieces);
  Narrow(after, mover, calls.checks, FacesLoneKing(after, mover),
         own.king_squares);

  Memory<Bits>& other = memories[Other(mover)];
  const Bits landing = captures ? Bit<Bits>(victim) : after.tables->all;
  const bool lone = FacesLoneKing(after, Other(mover));
  other.king_squares =
      (lone ? 0 : other.king_squares) |
      (AfterKingMove(after, mover, other.king_squares) & landing);
  if (captures) other.struck |= landing;
  other.quiet_plies = captures ? 0 : other.quiet_plies + 1;
  Narrow(after, Other(mover), 0, lone, other.king_squares);
}

template <typename Bits>
bool Umpire<Bits>::FacesLoneKing(const Position<Bits>& position,
                                 Color us) const {
  if (memories[us].enemy_pawns + memories[us].enemy_pieces != 1) return false;
  const Tables<Bits>& tables = *position.tables;
  const SideRules& enemy = position.rules(Other(us));
  if (!enemy.obeys_check || enemy.guarded != Guarded::kOnlyOne ||
      Count(Bits64{enemy.royals}) != 1 || !tables.sides[us].masks_suffice ||
      !position.rules(us).obeys_check || !position.rules().dice.empty())
    return false;
  const PieceTable<Bits>& king =
      tables.piece(Other(us), First(Bits64{enemy.royals}));
  return !king.straight && !king.diagonal && !king.has_paths &&
         king.long_step_origins == 0 &&
         std::ranges::equal(
             std::span(king.leaps).first(position.rules().board.squares()),
             std::span(tables.neighbours)
                 .first(position.rules().board.squares()),
             [](const Reach<Bits>& leaps, Bits around) {
               return leaps.quiet == around && leaps.capture == around;
             });
}

// It is not in check, so it stands on no line that a piece could capture along.
template <typename Bits>
Bits Umpire<Bits>::Obstructing(const Position<Bits>& position, Action tried) {
  const Tables<Bits>& tables = *position.tables;
  const Bits way =
      tables.lines.Between(tried.from(), tried.to()) | Bit<Bits>(tried.to());
  return Has(position.rules(position.side).royals, tried.piece())
             ? way | tables.neighbours[tried.to()]
             : way;
}

template <typename Bits>
void Umpire<Bits>::HearRefusal(const Position<Bits>& position, Action tried) {
  const PieceTable<Bits>& piece =
      position.tables->piece(position.side, tried.piece());
  if (tried.castles() || piece.has_paths ||
      !FacesLoneKing(position, position.side))
    return;
  Bits& squares = memories[position.side].king_squares;
  if (const Bits left = squares & Obstructing(position, tried); left != 0)
    squares = left;
}

template <typename Bits>
bool Umpire<Bits>::LeavesHope(const Position<Bits>& seen, Action tried) const {
  const Color us = seen.side;
  const SideRules& rules = seen.rules(us);
  const Tables<Bits>& tables = *seen.tables;
  if (Has(rules.pawns, tried.piece())) {
    const PieceTable<Bits>& pawn = tables.piece(us, tried.piece());
    const Reach<Bits> reach =
        ReachOf(tables, pawn, tried.from(), seen.occupied());
    if (Has(reach.capture, tried.to()))
      return calls.pawn_tries > 0 || Has(reach.quiet, tried.to());
  }
  if (calls.checks == 0 || !tables.sides[us].masks_suffice) return true;
  if (Has(rules.royals, tried.piece())) return !tried.castles();
  // Any other piece must land on every line that was called.
  const Square king = First(seen.Royals(us));
  return calls.checks == 1 << CallFor(seen.rules().board, king, tried.to()) &&
         (calls.checks != 1 << Calls::kKnight ||
          std::ranges::any_of(tables.sides[Other(us)].pieces,
                              [&](const PieceTable<Bits>& enemy) {
                                return Has(enemy.leapers[king], tried.to());
                              }));
}

template struct Umpire<Bits64>;
template struct Umpire<Bits128>;
template struct Umpire<Bits256>;

}  // namespace wildzero
