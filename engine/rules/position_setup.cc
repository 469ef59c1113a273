#include "engine/rules/position_setup.h"

#include "engine/rules/endings.h"
#include "engine/rules/make_move.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

template <typename Bits>
absl::Status CheckKings(const Position<Bits>& position, Color color) {
  const SideRules& rules = position.rules(color);
  int kings = Count(position.Royals(color));
  for (const Kind kind : Each(rules.royals))
    kings += position.hands[color][kind];
  if (kings > 1 && rules.obeys_check && rules.guarded == Guarded::kOnlyOne) {
    return BadInput(ColorName(color), " has ", kings, " kings; leave one");
  }
  const bool can_fall = !rules.obeys_check ||
                        position.rules(Other(color)).captures_explode ||
                        !position.rules().gifts.empty();
  if (HasLostKing(position, color) &&
      (!can_fall || HasLostKing(position, Other(color)))) {
    return BadInput(ColorName(color), " has no king; add one");
  }
  return absl::OkStatus();
}

// The squares on which a piece cannot be at rest.
SquareSet ForbiddenSquares(const Rules& rules, Color color, Kind kind) {
  const SideRules& side = rules.sides[color];
  const PieceRules& piece = side.pieces[kind];
  if (!Has(side.pawns, kind) || rules.magic || !piece.promotes_en_passant ||
      piece.promotes_only_by_capture || side.flips)
    return 0;
  SquareSet ends =
      rules.board.Rank(color == kWhite ? rules.board.ranks - 1 : 0);
  ends &= piece.forced_promotion;
  return side.drops ? ends & ~piece.drop_region : ends;
}

template <typename Bits>
absl::Status CheckPieces(const Position<Bits>& position, Color color) {
  const Rules& rules = position.rules();
  for (const Square square : Each(position.by_color[color])) {
    const Kind kind = position.kind_on[square];
    if (Has(ForbiddenSquares(rules, color, kind), square)) {
      return BadInput(ColorName(color), "'s ", rules.kinds[kind].name, " on ",
                      rules.board.Name(square), " would have promoted");
    }
  }
  return CheckKings(position, color);
}

template <typename Bits>
absl::Status CheckPosition(const Position<Bits>& position) {
  // NewGame() takes a board without any pieces only where games start so.
  if (position.pieces() == 0 && position.hands == decltype(position.hands){})
    return absl::OkStatus();
  for (const Color color : kColors)
    RETURN_IF_ERROR(CheckPieces(position, color));
  const Color waiting = Other(position.side);
  // An event can leave either side in check.
  if (position.rules().gifts.empty() && !HasLostKing(position, position.side) &&
      !position.memory.wall_due && InCheck(position, waiting)) {
    return BadInput(ColorName(waiting), " is in check, but it is ",
                    ColorName(position.side), "'s move");
  }
  return absl::OkStatus();
}

}  // namespace

template <typename Bits>
void RestoreEnPassant(Position<Bits>& position, Bits passed) {
  const Color mover = Other(position.side);
  for (const Kind kind : Each(position.rules(mover).kinds)) {
    const PieceTable<Bits>& piece = position.tables->piece(mover, kind);
    for (const Square from :
         Each(piece.long_step_origins & ~position.occupied())) {
      for (const LongStep<Bits>& step : piece.long_steps[from]) {
        if (step.en_passant && (passed & ~step.passed) == 0 &&
            (step.passed & position.occupied()) == 0 &&
            Has(position.Pieces(mover, kind), step.to)) {
          OfferEnPassant(position, passed, step.to);
          return;
        }
      }
    }
  }
}

template <typename Bits>
absl::StatusOr<Position<Bits>> FromSetup(const Tables<Bits>& tables,
                                         const Setup& setup) {
  Position<Bits> position(tables);
  for (const Square square : Each(tables.all)) {
    const Piece& piece = setup.board[square];
    if (piece.empty()) continue;
    position.Put(piece.color, piece.kind, square);
    if (piece.promoted && tables.rules.marks_promotions &&
        position.rules(piece.color).pieces[piece.kind].promoted_from !=
            kNoKind) {
      position.promoted |= Bit<Bits>(square);
    }
  }
  for (const Color color : kColors) {
    for (const Kind kind : Each(position.rules(color).kinds)) {
      position.AddToHand(color, kind, setup.hands[color][kind]);
    }
    position.checks_left[color] = setup.checks_left[color];
  }
  position.side = setup.side;
  position.castling = static_cast<Bits>(setup.castling);
  position.promoted &= ~position.castling;  // What may castle has never moved.
  position.quiet_plies = setup.quiet_plies;
  position.move_number = setup.move_number;
  position.walls = static_cast<Bits>(setup.walls);
  position.gates = static_cast<Bits>(setup.gates);
  position.second_board = static_cast<Bits>(setup.second_board);
  position.memory = setup.memory;
  RETURN_IF_ERROR(CheckPosition(position));
  const auto passed = static_cast<Bits>(setup.en_passant);
  if (position.rules(Other(position.side)).moves_per_turn > 1 ||
      tables.rules.places_walls()) {
    // The square that a long step left may have been filled since.
    WithParts<Bits>::OfferEachEnPassant(position, passed);
  } else if (passed != 0) {
    RestoreEnPassant(position, passed);
  }
  return position;
}

template <typename Bits>
Setup ToSetup(const Position<Bits>& position) {
  Setup setup;
  for (const Square square : Each(position.pieces())) {
    setup.board[square] = {position.kind_on[square], position.ColorOn(square),
                           Has(position.promoted, square)};
  }
  for (const Color color : kColors) {
    for (const Kind kind : Each(position.rules(color).kinds)) {
      setup.hands[color][kind] = position.hands[color][kind];
    }
    setup.checks_left[color] = position.checks_left[color];
  }
  setup.side = position.side;
  setup.castling = position.castling;
  setup.en_passant = position.en_passant;
  setup.walls = position.walls;
  setup.gates = position.gates;
  setup.second_board = position.second_board;
  setup.memory = position.memory;
  setup.quiet_plies = position.quiet_plies;
  setup.move_number = position.move_number;
  return setup;
}

template absl::StatusOr<Position<Bits64>> FromSetup(const Tables<Bits64>&,
                                                    const Setup&);
template absl::StatusOr<Position<Bits128>> FromSetup(const Tables<Bits128>&,
                                                     const Setup&);
template absl::StatusOr<Position<Bits256>> FromSetup(const Tables<Bits256>&,
                                                     const Setup&);
template void RestoreEnPassant(Position<Bits64>&, Bits64);
template void RestoreEnPassant(Position<Bits128>&, Bits128);
template void RestoreEnPassant(Position<Bits256>&, Bits256);
template Setup ToSetup(const Position<Bits64>&);
template Setup ToSetup(const Position<Bits128>&);
template Setup ToSetup(const Position<Bits256>&);

}  // namespace wildzero
