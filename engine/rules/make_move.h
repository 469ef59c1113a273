// Playing a move on a board.
#pragma once

#include "engine/rules/action.h"
#include "engine/rules/attacks.h"
#include "engine/rules/setup.h"
#include "engine/rules/with_parts.h"

namespace wildzero {

// The rook that castles with the king on `king`, or kNoSquare.
template <typename Bits>
Square CastlingRook(Bits rights, Square king, Action::Type wing) {
  const Bits below = Bit<Bits>(king) - 1;
  const Bits rooks = rights & (wing == Action::kKingside ? ~below << 1 : below);
  return rooks == 0 ? kNoSquare : First(rooks);
}

constexpr Square RookLanding(Action castling) {
  return castling.to() + (castling.type() == Action::kKingside ? -1 : 1);
}

// Whether the piece captures without leaving its square.
inline bool Shoots(const SideRules& rules, Action move) {
  return move.captures() && Has(rules.rifles, move.piece());
}

// Where the piece that a move gates() enters.
template <typename Bits>
Square GateOf(const Position<Bits>& position, Action move) {
  if (move.extra() == Action::kGateAtOrigin) return move.from();
  return CastlingRook(position.castling & position.by_color[position.side],
                      move.from(), move.type());
}

namespace internal {

template <typename Bits>
void Explode(Position<Bits>& position, Square centre) {
  Bits blast = position.tables->neighbours[centre] & position.pieces();
  for (const Color color : kColors) {
    blast &= ~position.PiecesOf(color, position.rules(color).outlast_blasts);
  }
  blast |= Bit<Bits>(centre);
  for (const Square square : Each(blast)) {
    const Color color = position.ColorOn(square);
    const Kind kind = position.kind_on[square];
    if (Has(position.rules(color).blast_proof, kind)) continue;
    position.Remove(color, kind, square);
  }
  position.castling &= position.occupied();
  position.promoted &= position.occupied();
}

template <typename Bits>
void Capture(Position<Bits>& position, Square square) {
  const Color owner = position.ColorOn(square);
  const Kind kind = position.kind_on[square];
  position.Remove(owner, kind, square);
  const SideRules& captor = position.rules(position.side);
  // In other games, the layer above hands out what is captured.
  if (captor.captures_to_hand && position.rules().plain &&
      !Has(position.rules(owner).royals, kind)) {
    const PieceRules& piece = position.rules(owner).pieces[kind];
    const Kind gained = Has(position.promoted, square) ? piece.promoted_from
                                                       : piece.captured_as;
    if (Has(captor.kinds, gained) &&
        position.hands[position.side][gained] < kMaxInHand) {
      position.AddToHand(position.side, gained, 1);
    }
  }
  position.promoted &= ~Bit<Bits>(square);
}

template <typename Bits>
void Castle(Position<Bits>& position, Action move) {
  const Color us = position.side;
  const Square rook = CastlingRook(position.castling & position.by_color[us],
                                   move.from(), move.type());
  const Kind rook_kind = position.kind_on[rook];
  position.castling &= ~position.by_color[us];
  position.Remove(us, move.piece(), move.from());
  position.Remove(us, rook_kind, rook);
  position.Put(us, move.piece(), move.to());
  position.Put(us, rook_kind, RookLanding(move));
}

template <typename Bits>
void MovePromotedMark(Position<Bits>& position, Action move) {
  const PieceRules& arriving =
      position.rules(position.side).pieces[move.arriving()];
  const bool marked = move.promotes() || Has(position.promoted, move.from());
  position.promoted &= ~Bit<Bits>(move.from());
  if (marked && arriving.promoted_from != kNoKind) {
    position.promoted |= Bit<Bits>(move.to());
  }
}

// Leaves a side's rights only if they hold its king and a rook.
template <typename Bits>
void TidyCastling(Position<Bits>& position) {
  for (const Color color : kColors) {
    const Bits rights = position.castling & position.by_color[color];
    if (rights == 0) continue;
    const Bits king = position.by_kind[position.rules(color).castling.king];
    if ((rights & king) == 0 || !HasSeveral(rights))
      position.castling ^= rights;
  }
}

template <typename Bits>
void MovePiece(Position<Bits>& position, Action move) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  const Bits rights = position.castling;
  if (move.captures()) {
    Capture(position, move.type() == Action::kCapture
                          ? move.to()
                          : Square{position.en_passant_victim});
  }
  position.Remove(us, move.piece(), move.from());
  position.Put(us, move.arriving(), move.to());
  if (position.rules().marks_promotions) MovePromotedMark(position, move);
  if (move.captures() && rules.captures_explode) Explode(position, move.to());
  if (rights == 0) return;
  position.castling &= ~(Bit<Bits>(move.from()) | Bit<Bits>(move.to()));
  if (move.piece() == rules.castling.king &&
      rules.guarded == Guarded::kNearestA1) {
    position.castling &= ~position.by_color[us];
  }
  if (position.castling != rights) TidyCastling(position);
}

template <typename Bits>
[[gnu::noinline]] bool CanGoBack(const Position<Bits>& position, Action move) {
  const auto& piece = position.tables->piece(position.side, move.piece());
  const Bits targets =
      ReachOf(*position.tables, piece, move.to(), Bits{0}).quiet |
      LongStepTargets(piece, move.to(), Bits{0});
  return Has(targets, move.from());
}

template <typename Bits>
bool MakesProgress(const Position<Bits>& position, Action move) {
  if (move.captures()) return true;
  const SideRules& rules = position.rules(position.side);
  if (move.type() == Action::kDrop && rules.drops_are_progress) return true;
  const PieceRules& piece = rules.pieces[move.piece()];
  if (move.promotes() && !piece.turns_back) return true;
  if (piece.progress <= Progress::kEveryMove)
    return piece.progress == Progress::kEveryMove;
  if (move.type() == Action::kDrop) return true;
  if (piece.progress == Progress::kOneWayMove)
    return !CanGoBack(position, move);
  const Geometry& board = position.rules().board;
  return board.RankOf(move.from()) != board.RankOf(move.to());
}

template <typename Bits>
void MoveWithoutParts(Position<Bits>& position, Action move) {
  if (move.type() <= Action::kEnPassant) [[likely]] {
    MovePiece(position, move);
  } else if (move.castles()) {
    Castle(position, move);
  } else {
    position.AddToHand(position.side, move.piece(), -1);
    position.Put(position.side, move.arriving(), move.to());
  }
}

}  // namespace internal

// Moves the pieces, and leaves the turn and the counters as they are.
template <typename Bits>
void MovePieces(Position<Bits>& position, Action move) {
  if (position.tables->has_parts) [[unlikely]]
    return WithParts<Bits>::MovePieces(position, move);
  internal::MoveWithoutParts(position, move);
}

// `after` is what MovePieces() has left.
template <typename Bits>
bool ObeysMoveRules(const Position<Bits>& before, const Position<Bits>& after,
                    Action move) {
  for (const auto& allows : after.rules(after.side).move_rules) {
    if (!allows(before, after, move)) return false;
  }
  return true;
}

// Whether what `move` leaves on the board is allowed, found by making it.
template <typename Bits>
bool LeavesLegalPosition(const Position<Bits>& before, Action move) {
  Position<Bits> position = before;
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  MovePieces(position, move);
  if (HasLostKing(position, us)) return false;
  if (!ObeysMoveRules(before, position, move)) return false;
  if (move.captures() && HasLostKing(position, Other(us))) return true;
  const bool may_check = rules.may_give_check && (rules.drops_may_check ||
                                                  move.type() != Action::kDrop);
  if (!may_check && InCheck(position, Other(us))) return false;
  return !InCheck(position, us);
}

// Grants the side to move those of `passed` on which it can take `victim`.
// Under magic, the move generator is left to judge if that is legal.
template <typename Bits>
void OfferEnPassant(Position<Bits>& position, Bits passed, Square victim) {
  const Color us = position.side;
  position.en_passant_victim = victim;
  for (const Kind kind : Each(position.rules(us).pawns)) {
    const PieceTable<Bits>& pawn = position.tables->piece(us, kind);
    for (const Square to : Each(passed)) {
      for (const Square from :
           Each(pawn.leapers[to] & position.Pieces(us, kind))) {
        if (position.rules().magic ||
            LeavesLegalPosition(position,
                                {Action::kEnPassant, kind, from, to})) {
          position.en_passant |= Bit<Bits>(to);
        }
      }
    }
  }
}

// The squares on which a quiet `move` exposes its piece to en passant.
template <typename Bits>
Bits PassedSquares(const Position<Bits>& position, Action move) {
  const PieceTable<Bits>& piece =
      position.tables->piece(position.side, move.piece());
  if (!Has(piece.long_step_origins, move.from())) return 0;
  Bits passed = 0;
  for (const LongStep<Bits>& step : piece.long_steps[move.from()]) {
    if (step.to == move.to() && step.en_passant &&
        (step.passed & position.occupied()) == 0) {
      passed |= step.passed;
    }
  }
  return passed;
}

template <typename Bits>
void HandOverTurn(Position<Bits>& position) {
  position.move_number += position.side;
  position.side = Other(position.side);
  position.en_passant = 0;
}

// Passes the turn after a move, and counts any check that it gave.
template <typename Bits>
void EndTurn(Position<Bits>& position) {
  const Color us = position.side;
  HandOverTurn(position);
  if (position.checks_left[us] > 0 && InCheck(position, Other(us))) {
    --position.checks_left[us];
  }
}

// Plays a legal move, whose pieces `move_pieces` moves, under rules without
// parts.
template <typename Bits, typename PieceMover>
void MakeMove(Position<Bits>& position, Action move, PieceMover move_pieces) {
  const Bits passed = move.type() == Action::kQuiet && !move.promotes()
                          ? PassedSquares(position, move)
                          : 0;
  position.quiet_plies =
      internal::MakesProgress(position, move) ? 0 : position.quiet_plies + 1;
  move_pieces();
  EndTurn(position);
  if (passed != 0) OfferEnPassant(position, passed, move.to());
}

template <typename Bits>
void MakeMove(Position<Bits>& position, Action move) {
  if (position.tables->has_parts) [[unlikely]] {
    return WithParts<Bits>::MakeMove(
        position, move, [&] { WithParts<Bits>::MovePieces(position, move); });
  }
  MakeMove(position, move, [&] { internal::MoveWithoutParts(position, move); });
}

}  // namespace wildzero
