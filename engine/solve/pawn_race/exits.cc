#include "engine/solve/pawn_race/exits.h"

namespace wildzero {
namespace {

using Bits = Bits64;

struct PawnMove {
  Bits from;
  Square to;
  Bits way;
  Bits exposed = 0;  // To en passant.
};

Kind PawnOf(const Position<Bits>& position, Color color) {
  return First(Bits{position.rules(color).pawns});
}

Bits Attacks(const PieceTable<Bits>& pawn, Bits pawns) {
  Bits attacks = 0;
  for (const Square from : Each(pawns)) attacks |= pawn.leaps[from].capture;
  return attacks;
}

// As if there were only pawns on the board.
std::vector<PawnMove> PawnMoves(const PieceTable<Bits>& pawn, Bits own,
                                Bits enemies) {
  std::vector<PawnMove> moves;
  for (const Square square : Each(own)) {
    const Bits from = Bit<Bits>(square);
    for (const Square to : Each(pawn.leaps[square].quiet))
      moves.push_back({from, to, Bit<Bits>(to)});
    for (const Square to : Each(pawn.leaps[square].capture & enemies))
      moves.push_back({from, to, 0});
    for (const LongStep<Bits>& step : pawn.long_steps[square]) {
      moves.push_back({from, step.to, step.passed | Bit<Bits>(step.to),
                       step.en_passant ? step.passed : 0});
    }
  }
  std::erase_if(moves, [&](const PawnMove& move) {
    return (move.way & (own | enemies)) != 0;
  });
  return moves;
}

// What wins against a queen wins against a rook or a bishop, since the attacker
// never counts on a rival's moves to avoid stalemate. A leaper has few moves,
// so one of them can be afforded.
std::vector<Rival> RivalsOf(const Position<Bits>& position, Color color) {
  std::vector<Rival> rivals;
  for (const Kind kind : Each(
           position.rules(color).pieces[PawnOf(position, color)].promotes_to)) {
    const PieceTable<Bits>& piece = position.tables->piece(color, kind);
    if (piece.straight != piece.diagonal) continue;
    rivals.push_back(
        {kind, 0, piece.straight ? 0 : RaceMoves::kRivalStages - 1});
  }
  return rivals;
}

}  // namespace

RaceMoves::RaceMoves(const Position<Bits>& root, Color attacker)
    : tables_(*root.tables),
      defender_(Other(attacker)),
      our_pawn_(tables_.piece(attacker, PawnOf(root, attacker))),
      their_pawn_(tables_.piece(defender_, PawnOf(root, defender_))),
      rivals_(RivalsOf(root, defender_)) {}

Bits RaceMoves::OurAttacks(const RaceStage& stage) const {
  return Attacks(our_pawn_, stage.ours);
}

Bits RaceMoves::TheirAttacks(const RaceStage& stage) const {
  return Attacks(their_pawn_, stage.theirs);
}

Bits RaceMoves::ReachOf(const Rival& rival, Bits occupied) const {
  const PieceTable<Bits>& piece = tables_.piece(defender_, rival.kind);
  const Reach<Bits>& leaps = piece.leaps[rival.square];
  return piece.straight ? tables_.lines.Straight(rival.square, occupied) |
                              tables_.lines.Diagonal(rival.square, occupied)
                        : leaps.quiet | leaps.capture;
}

Exits RaceMoves::ExitsOf(const RaceStage& stage) const {
  Exits exits;
  if (!stage.has_queen) AddOurPawnMoves(stage, exits);
  AddTheirPawnMoves(stage, exits);
  for (const Square to : Each(stage.theirs)) {
    RaceStage next = stage;
    next.theirs ^= Bit<Bits>(to);
    exits.our_captures.push_back({to, 0, next});
  }
  if (stage.rival.exists()) {
    exits.our_captures.push_back(
        {stage.rival.square, 0, {stage.ours, stage.theirs, true}});
    AddRivalMoves(stage, exits);
  } else {
    AddTheirCaptures(stage, exits);
  }
  if (stage.has_queen)
    exits.queen_losses.push_back({0, 0, {stage.ours, stage.theirs, false}});
  return exits;
}

void RaceMoves::AddOurPawnMoves(const RaceStage& stage, Exits& exits) const {
  for (const PawnMove& move : PawnMoves(our_pawn_, stage.ours, stage.theirs)) {
    if ((move.exposed & TheirAttacks(stage)) != 0) continue;
    const Bits to = Bit<Bits>(move.to);
    const bool promotes = (to & our_pawn_.promotion_region) != 0;
    const RaceStage next{stage.ours ^ move.from ^ (promotes ? 0 : to),
                         stage.theirs & ~to, promotes};
    (promotes ? exits.our_promotions : exits.our_steps)
        .push_back({move.to, move.way, next});
  }
}

void RaceMoves::AddTheirPawnMoves(const RaceStage& stage, Exits& exits) const {
  const Bits rival = stage.rival.exists() ? Bit<Bits>(stage.rival.square) : 0;
  for (const PawnMove& move :
       PawnMoves(their_pawn_, stage.theirs, stage.ours)) {
    if ((move.way & rival) != 0) continue;
    const Bits to = Bit<Bits>(move.to);
    RaceStage next = stage;
    next.ours &= ~to;
    next.theirs ^= move.from;
    if ((to & their_pawn_.promotion_region) == 0) {
      next.theirs |= to;
      exits.their_steps.push_back({move.to, move.way, next});
    } else if (!stage.has_queen || stage.rival.exists()) {
      exits.doomed_promotions.push_back({move.to, move.way, next});
    } else {
      for (const Rival& model : rivals_) {
        next.rival = {model.kind, move.to, model.free_moves};
        exits.their_promotions.push_back({move.to, move.way, next});
      }
    }
  }
}

void RaceMoves::AddRivalMoves(const RaceStage& stage, Exits& exits) const {
  const Rival& rival = stage.rival;
  for (const Square to :
       Each(ReachOf(rival, stage.ours | stage.theirs) & ~stage.theirs)) {
    const Bits way = tables_.piece(defender_, rival.kind).straight
                         ? tables_.lines.Between(rival.square, to)
                         : 0;
    RaceStage next{stage.ours & ~Bit<Bits>(to), stage.theirs, true};
    if (rival.free_moves == 0 || Has(stage.ours, to)) {
      exits.doomed_rival_moves.push_back({to, way, next});
    } else {
      next.rival = {rival.kind, to, rival.free_moves - 1};
      exits.rival_moves.push_back({to, way, next});
    }
  }
}

void RaceMoves::AddTheirCaptures(const RaceStage& stage, Exits& exits) const {
  for (const Square to : Each(stage.ours)) {
    RaceStage next = stage;
    next.ours ^= Bit<Bits>(to);
    exits.their_captures.push_back({to, 0, next});
  }
}

}  // namespace wildzero
