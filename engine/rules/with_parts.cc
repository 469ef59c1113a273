#include "engine/rules/with_parts.h"

#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"

namespace wildzero {
namespace {

// The enemy piece whose long step has passed over `square`, or kNoSquare.
template <typename Bits>
Square WhoPassed(const Position<Bits>& position, Square square) {
  const Color enemy = Other(position.side);
  for (const Kind kind : Each(position.rules(enemy).kinds)) {
    const PieceTable<Bits>& piece = position.tables->piece(enemy, kind);
    for (const Square from : Each(piece.long_step_origins)) {
      for (const LongStep<Bits>& step : piece.long_steps[from]) {
        if (step.en_passant && Has(step.passed, square) &&
            Has(position.Pieces(enemy, kind), step.to))
          return step.to;
      }
    }
  }
  return kNoSquare;
}

// What an earlier move of this turn still exposes to en passant.
template <typename Bits>
Bits StillPassed(const Position<Bits>& position, Action move) {
  const bool stands =
      move.type() == Action::kQuiet && !move.promotes() &&
      Has(position.Pieces(position.side, move.piece()), move.to());
  return stands ? PassedSquares(position, move) : 0;
}

template <typename Bits>
bool TurnGoesOn(const Position<Bits>& position) {
  if (position.memory.wall_due) return true;
  const int moves = position.ply() == 0
                        ? position.rules().first_turn_moves
                        : position.rules(position.side).moves_per_turn;
  return position.memory.moves_made < moves && position.memory.passes == 0 &&
         !InCheck(position, Other(position.side));
}

template <typename Bits>
void Remember(const Position<Bits>& before, Position<Bits>& after,
              Action move) {
  const bool progress =
      move.captures_on_the_way() ||
      (move.type() <= Action::kDrop && internal::MakesProgress(before, move));
  after.quiet_plies =
      progress ? 0 : before.quiet_plies + (before.memory.mid_turn() ? 0 : 1);
  if (before.memory.wall_due) return;
  PartMemory& memory = after.memory;
  memory.last_move = move;
  ++memory.moves_made;
  memory.passes = move.type() == Action::kRest ? memory.passes + 1 : 0;
}

template <typename Bits>
void FinishTurn(const Position<Bits>& before, Position<Bits>& after) {
  const Action last = after.memory.last_move;
  Bits passed = StillPassed(after, last);
  if (before.memory.mid_turn())
    passed |= StillPassed(after, before.memory.last_move);
  const bool several_moves = after.memory.moves_made > 1;
  after.memory.moves_made = 0;
  EndTurn(after);
  if (several_moves) {
    WithParts<Bits>::OfferEachEnPassant(after, passed);
  } else if (passed != 0) {
    OfferEnPassant(after, passed, last.to());
  }
}

template <typename Bits>
void AddPass(const Position<Bits>& position, ActionList& moves) {
  const Color us = position.side;
  const Passing passing = position.rules(us).passing;
  if (passing == Passing::kNever || position.by_color[us] == 0 ||
      (passing == Passing::kWithoutAMove && !moves.empty()))
    return;
  const Action rest = WithParts<Bits>::Rest(position);
  if (!InCheck(position, us) && !moves.contains(rest)) moves.push_back(rest);
}

}  // namespace

template <typename Bits>
void WithParts<Bits>::GenerateMoves(const Position<Bits>& position,
                                    ActionList& moves) {
  const SideRules& rules = position.rules(position.side);
  moves.clear();
  if (position.memory.wall_due) return (*rules.wall_source)(position, moves);
  if (rules.move_source) {
    (*rules.move_source)(position, moves);
  } else {
    GenerateUsualMoves(position, moves);
  }
  for (const auto& change : rules.list_rules) change(position, moves);
  AddPass(position, moves);
  if (rules.must_drop)
    moves.Prefer([](Action move) { return move.type() == Action::kDrop; });
  if (rules.must_capture) {
    moves.Prefer([](Action move) {
      return move.captures() || move.captures_on_the_way();
    });
  }
}

template <typename Bits>
void WithParts<Bits>::MovePieces(Position<Bits>& position, Action move) {
  const Color us = position.side;
  const SideRules& rules = position.rules(us);
  if (move.type() == Action::kEnPassant &&
      position.rules(Other(us)).moves_per_turn > 1)
    position.en_passant_victim = WhoPassed(position, move.to());
  const Position<Bits> before = position;
  if (move.type() == Action::kDrop && rules.unlimited_drops)
    position.AddToHand(us, move.piece(), 1);
  if (move.type() <= Action::kDrop) internal::MoveWithoutParts(position, move);
  for (const auto& apply : rules.effects) apply(before, position, move);
}

template <typename Bits>
void WithParts<Bits>::MakeMove(Position<Bits>& position, Action move,
                               absl::FunctionRef<void()> move_pieces) {
  const Position<Bits> before = position;
  move_pieces();
  Remember(before, position, move);
  position.en_passant = 0;
  if (TurnGoesOn(position)) {
    if (move.type() == Action::kEnPassant && !position.memory.wall_due)
      OfferEachEnPassant(position, before.en_passant & position.vacant());
    return;
  }
  FinishTurn(before, position);
  for (const auto& note : before.rules(before.side).notes)
    note(before, position, move);
}

template <typename Bits>
Action WithParts<Bits>::Rest(const Position<Bits>& position) {
  const Bits kings = position.Royals(position.side);
  const Square square =
      First(kings != 0 ? kings : position.by_color[position.side]);
  return {Action::kRest, position.kind_on[square], square, square};
}

template <typename Bits>
void WithParts<Bits>::OfferEachEnPassant(Position<Bits>& position,
                                         Bits passed) {
  for (const Square square : Each(passed & position.vacant())) {
    const Square victim = WhoPassed(position, square);
    if (victim != kNoSquare)
      OfferEnPassant(position, Bit<Bits>(square), victim);
  }
  if (position.en_passant != 0) {
    position.en_passant_victim =
        WhoPassed(position, First(position.en_passant));
  }
}

template struct WithParts<Bits64>;
template struct WithParts<Bits128>;
template struct WithParts<Bits256>;

}  // namespace wildzero
