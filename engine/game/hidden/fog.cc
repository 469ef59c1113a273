#include "engine/game/hidden/fog.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "engine/board/width_dispatch.h"
#include "engine/game/hidden/umpire.h"
#include "engine/rules/make_move.h"
#include "engine/rules/move_generator.h"

namespace wildzero {
namespace {

template <typename Bits>
Bits UsualSight(const Position<Bits>& position, Color color) {
  const Tables<Bits>& tables = *position.tables;
  const Bits occupied = position.occupied();
  Reach<Bits> all;
  for (const Square from : Each(position.by_color[color])) {
    const PieceTable<Bits>& piece = tables.piece(color, position.kind_on[from]);
    const Reach<Bits> reach = ReachOf(tables, piece, from, occupied);
    all.quiet |= reach.quiet;
    all.capture |= reach.capture;
    if (Has(piece.long_step_origins, from))
      all.quiet |= LongStepTargets(piece, from, occupied);
  }
  return position.by_color[color] | (all.quiet & position.vacant()) |
         (all.capture & position.by_color[Other(color)]);
}

// Whether castling, en passant or a rule part might show more than `seen`.
template <typename Bits>
bool MaySeeMore(const Position<Bits>& position, Color color, Bits seen) {
  const SideRules& rules = position.rules(color);
  const auto landings =
      static_cast<Bits>(rules.castling.kingside | rules.castling.queenside);
  return !rules.list_rules.empty() ||
         (position.side == color && position.en_passant != 0) ||
         ((position.castling & position.by_color[color]) != 0 &&
          (landings & position.vacant() & ~seen) != 0);
}

template <typename Bits>
[[gnu::noinline]] Bits SightByMoves(Position<Bits> position, Color color) {
  if (position.side != color) position.en_passant = 0;
  position.side = color;
  position.memory = {};
  ActionList moves;
  GeneratePseudoLegalMoves(position, moves);
  for (const auto& change : position.rules(color).list_rules)
    change(position, moves);
  Bits seen = 0;
  for (const Action move : moves) {
    if (move.type() > Action::kQueenside) continue;
    seen |= Bit<Bits>(move.to());
    if (move.type() != Action::kEnPassant && !move.captures_on_the_way())
      continue;
    Position<Bits> after = position;
    MovePieces(after, move);
    seen |= position.by_color[Other(color)] & ~after.by_color[Other(color)];
  }
  return seen;
}

// The kind of which one has most likely gone unseen: by promotion, as a rule.
template <typename Bits>
Kind LikeliestGone(const Position<Bits>& position, Color enemy,
                   const FogMemory<Bits>& memory) {
  const SideRules& rules = position.rules(enemy);
  KindSet unseen = 0;
  KindSet promoting = 0;
  for (const Kind kind : Each(rules.kinds)) {
    if (memory.enemies[kind] >
        Count(position.Pieces(enemy, kind) & memory.seen))
      unseen |= Bit<KindSet>(kind);
    if (rules.pieces[kind].promotes_to != 0) promoting |= Bit<KindSet>(kind);
  }
  for (const KindSet likely : {promoting, ~rules.royals}) {
    if ((unseen & likely) != 0) return First(Bits64{unseen & likely});
  }
  return First(Bits64{unseen});
}

// Brings the count of enemies into line with those in sight. Their total is no
// secret, since a side sees all that it captures.
template <typename Bits>
void Recount(const Position<Bits>& position, Color enemy,
             FogMemory<Bits>& memory) {
  int total = 0;
  for (const Kind kind : Each(position.rules(enemy).kinds)) {
    uint8_t& count = memory.enemies[kind];
    count =
        std::max<int>(count, Count(position.Pieces(enemy, kind) & memory.seen));
    total += count;
  }
  for (; total > Count(position.by_color[enemy]); --total)
    --memory.enemies[LikeliestGone(position, enemy, memory)];
}

// An enemy has come into sight on `square`. If that makes one too many of its
// kind, it has left the nearest trace.
template <typename Bits>
void ForgetOrigin(const Tables<Bits>& tables, Piece piece, Square square,
                  FogMemory<Bits>& memory) {
  int alike = 0;
  int least = std::numeric_limits<int>::max();
  Bits origin = 0;
  for (const Square trace : Each(memory.traces)) {
    if (memory.kind_on[trace] != piece.kind) continue;
    ++alike;
    if (Has(memory.seen, trace)) continue;
    const int remoteness = Fog<Bits>::Remoteness(tables, piece, trace, square);
    if (remoteness >= least) continue;
    least = remoteness;
    origin = Bit<Bits>(trace);
  }
  if (alike > memory.enemies[piece.kind]) memory.traces ^= origin;
}

}  // namespace

template <typename Bits>
uint64_t FogMemory<Bits>::Key() const {
  uint64_t key = Fold(seen) + 3 * Fold(lately) + 5 * Fold(lost);
  for (const Square square : Each(traces))
    key += Scramble(square << 8 | kind_on[square]);
  for (const uint8_t count : enemies) key = 31 * key + count;
  return SubSeed(key, king + 1);
}

template <typename Bits>
Bits Fog<Bits>::Sight(const Position<Bits>& position, Color color) {
  const Bits seen = WithBestInstructionsFor<Bits>(
      [&] { return UsualSight(position, color); });
  return MaySeeMore(position, color, seen)
             ? seen | SightByMoves(position, color)
             : seen;
}

template <typename Bits>
Bits Fog<Bits>::Blockers(const Position<Bits>& position, Color color,
                         Bits seen) {
  const Bits clear = seen & position.vacant();
  Bits steps = 0;
  for (const Square from : Each(position.by_color[color])) {
    const PieceTable<Bits>& piece =
        position.tables->piece(color, position.kind_on[from]);
    steps |= piece.leaps[from].quiet;
    if (Has(piece.long_step_origins, from))
      steps |= LongStepTargets(piece, from, static_cast<Bits>(~clear));
  }
  return steps & position.tables->all & ~seen & ~position.walls;
}

template <typename Bits>
int Fog<Bits>::Remoteness(const Tables<Bits>& tables, Piece piece, Square from,
                          Square to) {
  constexpr int kImpossible = 16;
  if (from == to) return 0;
  const Reach<Bits> reach =
      ReachOf(tables, tables.piece(piece.color, piece.kind), from, Bits{0});
  if (Has(reach.quiet, to)) return 1;
  const Geometry& board = tables.rules.board;
  const int files = std::abs(board.FileOf(to) - board.FileOf(from));
  const int ranks = std::abs(board.RankOf(to) - board.RankOf(from));
  if (Has(tables.rules.sides[piece.color].pawns, piece.kind))
    return 4 * files + ranks;
  const Bits other_color =
      Has(tables.light, from) ? ~tables.light : tables.light;
  const bool bound = ((reach.quiet | reach.capture) & other_color) == 0;
  return 1 + std::max(files, ranks) +
         (bound && Has(other_color, to) ? kImpossible : 0);
}

template <typename Bits>
void Fog<Bits>::Open(const Position<Bits>& position, Color color,
                     const Setup& model) {
  const Color enemy = Other(color);
  FogMemory<Bits>& memory = memories[color] = {};
  const bool at_start = Umpire<Bits>::LooksLikeStart(position, color, model);
  for (const Kind kind : Each(position.rules(enemy).kinds)) {
    memory.enemies[kind] = Count(position.Pieces(enemy, kind));
    if (!at_start) continue;
    for (const Square square : Each(model.Find(enemy, Bit<KindSet>(kind)))) {
      memory.traces |= Bit<Bits>(square);
      memory.kind_on[square] = kind;
      if (Has(position.rules(enemy).royals, kind)) memory.king = square;
    }
  }
  Look(position, color);
}

template <typename Bits>
void Fog<Bits>::Follow(const Position<Bits>& before,
                       const Position<Bits>& after) {
  const Color mover = before.side;
  const Bits taken =
      before.by_color[Other(mover)] & ~after.by_color[Other(mover)];
  const int plies = before.memory.mid_turn() ? 0 : 1;

  FogMemory<Bits>& own = memories[mover];
  for (const Square square : Each(taken)) {
    // It may be in sight no longer, but it was.
    uint8_t& count = own.enemies[before.kind_on[square]];
    count -= count > 0 ? 1 : 0;
  }
  own.traces &= ~taken;
  own.lost = 0;
  if (plies > 0) own.lately = own.seen;
  own.quiet_plies = after.quiet_plies == 0 ? 0 : own.quiet_plies + plies;
  Look(after, mover);

  FogMemory<Bits>& other = memories[Other(mover)];
  for (const Square square : Each(taken)) other.kind_on[square] = kNoKind;
  other.traces |= taken;
  other.lost |= taken;
  other.quiet_plies = taken != 0 ? 0 : other.quiet_plies + plies;
  Look(after, Other(mover));
}

template <typename Bits>
void Fog<Bits>::Look(const Position<Bits>& position, Color color) {
  const Color enemy = Other(color);
  FogMemory<Bits>& memory = memories[color];
  memory.seen = Sight(position, color);
  memory.lately |= memory.seen;
  const Bits in_sight = position.by_color[enemy] & memory.seen;
  Bits arrivals = in_sight & ~memory.traces;
  for (const Square square : Each(in_sight)) {
    const Kind kind = position.kind_on[square];
    if (memory.kind_on[square] != kind) arrivals |= Bit<Bits>(square);
    memory.kind_on[square] = kind;
    if (Has(position.rules(enemy).royals, kind)) memory.king = square;
  }
  memory.traces = (memory.traces & ~memory.seen & ~position.walls) | in_sight;
  Recount(position, enemy, memory);
  for (const Square square : Each(arrivals)) {
    ForgetOrigin(*position.tables, {position.kind_on[square], enemy}, square,
                 memory);
  }
}

template struct FogMemory<Bits64>;
template struct FogMemory<Bits128>;
template struct FogMemory<Bits256>;
template struct Fog<Bits64>;
template struct Fog<Bits128>;
template struct Fog<Bits256>;

}  // namespace wildzero
