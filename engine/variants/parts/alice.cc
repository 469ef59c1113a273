// `board.alice`: two boards, between which a piece passes as it moves.
//
// No two pieces ever have the same square, so one position holds both boards.
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"
#include "engine/variants/rule_parts.h"

namespace wildzero {
namespace {

// The pieces on the board that `square` is on.
template <typename Bits>
Bits OnBoardOf(const Position<Bits>& position, Square square) {
  return position.pieces() &
         (Has(position.second_board, square) ? position.second_board
                                             : ~position.second_board);
}

// The pieces that check the king on `king` from `board`, a set of pieces.
template <typename Bits>
Bits CheckersOn(const Position<Bits>& position, Square king, Color color,
                Bits board) {
  return Attackers(position, king, Other(color), board | position.walls) &
         board;
}

// The squares to which the move brings pieces.
template <typename Bits>
Bits Landings(const Position<Bits>& before, Action move) {
  if (move.type() >= Action::kDrop || Shoots(before.rules(before.side), move))
    return 0;
  return Bit<Bits>(move.to()) |
         (move.castles() ? Bit<Bits>(RookLanding(move)) : 0);
}

template <typename Bits>
void PassOver(const Position<Bits>& before, Position<Bits>& after,
              Action move) {
  const Bits landings = Landings(before, move);
  after.second_board &= ~landings;
  if (!Has(before.second_board, move.from())) after.second_board |= landings;
  after.second_board &= after.pieces();
}

// Whether the move is legal on its own board, before the piece passes over.
template <typename Bits>
bool IsLegalAtHome(const Position<Bits>& before, Position<Bits> after,
                   Action move) {
  const Bits landings = Landings(before, move);
  if (landings == 0) return true;
  after.second_board ^= landings & after.pieces();
  const Bits home = OnBoardOf(after, move.to());
  for (const Square king : Each(GuardedKings(after, after.side) & home)) {
    if (CheckersOn(after, king, after.side, home) != 0) return false;
  }
  return true;
}

template <typename Bits>
bool CastlesOutOfOrThroughCheck(const Position<Bits>& position, Action move) {
  if (!Has(GuardedKings(position, position.side), move.from())) return false;
  const Bits king = Bit<Bits>(move.from());
  const Bits others = OnBoardOf(position, move.from()) ^ king;
  for (const Square square :
       Each(king | position.tables->lines.Between(move.from(), move.to()))) {
    if (CheckersOn(position, square, position.side, others) != 0) return true;
  }
  return false;
}

// Pieces are dropped on board A. There is no en passant, since a pawn that has
// made a long step is no longer on the board where it passed a square.
template <typename Bits>
void ListOn(const Position<Bits>& position, bool second, ActionList& moves) {
  const Bits elsewhere = position.pieces() & (second ? ~position.second_board
                                                     : position.second_board);
  Position<Bits> board = position;
  for (const Square square : Each(elsewhere))
    board.Remove(board.ColorOn(square), board.kind_on[square], square);
  board.castling &= ~elsewhere;
  board.en_passant = 0;
  if (second) board.hands = {};
  ActionList candidates;
  GeneratePseudoLegalMoves(board, candidates);
  for (const Action move : candidates) {
    if (((Landings(position, move) | Bit<Bits>(move.to())) & elsewhere) != 0 ||
        (move.castles() && CastlesOutOfOrThroughCheck(position, move)))
      continue;
    if (LeavesLegalPosition(position, move)) moves.push_back(move);
  }
}

bool LimitsPieces(const proto::Piece& piece) {
  return piece.promotion_limit() > 0 || piece.drop_file_limit() > 0 ||
         !piece.first_moves().empty();
}

absl::Status Compile(const proto::Variant& spec, Color color, Rules& rules) {
  if (!spec.board().alice()) return absl::OkStatus();
  SideRules& side = rules.sides[color];
  RETURN_IF_ERROR(Refuse(
      {{side.captures_explode || side.flips || side.unlimited_drops ||
            side.goal.safe || !spec.check().kings_may_face() ||
            spec.draw().facing_kings() || spec.win().perpetual_chase_loses() ||
            spec.win().connect_size() > 0 ||
            spec.walls().placement() == proto::Walls::ARROW ||
            KindsWhere(rules, spec, LimitsPieces) != 0,
        "alice",
        "`alice` does not combine with explosions, flips, unlimited drops, "
        "`goal_safe`, facing kings, chases, `connect`, arrows, "
        "`first_moves`, or limits on promotions and files"}}));
  rules.alice = true;
  for (PieceRules& piece : side.pieces) {
    for (ZonedStride& stride : piece.strides) stride.en_passant = false;
  }
  side.move_source.emplace([](const auto& position, ActionList& moves) {
    for (const bool second : {false, true}) ListOn(position, second, moves);
  });
  side.effects.emplace_back([](const auto& before, auto& after, Action move) {
    PassOver(before, after, move);
  });
  side.move_rules.emplace_back(
      [](const auto& before, const auto& after, Action move) {
        return IsLegalAtHome(before, after, move);
      });
  side.check_rules.emplace_back([color](const auto& position, Square king,
                                        auto /*occupied*/, auto /*checkers*/) {
    return CheckersOn(position, king, color, OnBoardOf(position, king));
  });
  return absl::OkStatus();
}

const RuleParts::Registration kRegistration("alice", Compile);

}  // namespace
}  // namespace wildzero
