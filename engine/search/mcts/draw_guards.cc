#include "engine/search/mcts/draw_guards.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/game/hidden/visibility.h"
#include "engine/rules/attacks.h"
#include "engine/rules/make_move.h"

namespace wildzero {
namespace {

// With more, the enemy is all but sure to have a move. The king counts, and so
// does a piece that the try may take.
constexpr int kMostPiecesForStalemate = 2;
constexpr int kMostMenForStalemate = 6;

// Of the side to move's own pieces, after `move`.
uint64_t PlacementKey(const Game& game, Action move) {
  const Color us = game.side();
  return WithGameState(game, [&](const auto& state) {
    uint64_t key = PieceKey(us, move.arriving(), move.to()) -
                   PieceKey(us, move.piece(), move.from());
    for (const Square square : Each(state.position().by_color[us]))
      key += PieceKey(us, state.position().kind_on[square], square);
    return key;
  });
}

// The placements of the side to move's pieces that would draw by coming once
// more, if the enemy has gone back and forth too.
std::vector<uint64_t> WornPlacements(const Playthrough& play) {
  const Game& game = play.game();
  const Rules& rules = game.rules();
  if (rules.repetitions == 0 || rules.repeater != Verdict::kDraws) return {};
  std::vector<uint64_t> worn;
  absl::flat_hash_map<uint64_t, int> occurrences;
  const std::unique_ptr<Game> past = play.start().Clone();
  for (const Action action : play.actions()) {
    if (action.is_move() && past->side() == game.side()) {
      const uint64_t key = PlacementKey(*past, action);
      if (++occurrences[key] + 1 == rules.repetitions) worn.push_back(key);
    }
    past->Apply(action);
  }
  return worn;
}

// Where an enemy pawn would be stopped by one of the mover's pieces.
template <typename Bits>
Bits BlockedPawnSquares(const Position<Bits>& own) {
  const Geometry& board = own.rules().board;
  const Bits ours = own.by_color[own.side];
  const Bits ahead =
      own.side == kWhite ? ours << board.files : ours >> board.files;
  return ahead & ~ours &
         ~static_cast<Bits>(board.Rank(0) | board.Rank(board.ranks - 1));
}

// Those of the enemy king's possible squares on which it would have no move,
// and not be in check. `own` has only the mover's pieces.
template <typename Bits>
Bits StalemateSquares(const Position<Bits>& own, const Memory<Bits>& memory) {
  const Bits safe = own.tables->all & ~AttackMap(own, own.side);
  const Bits free =
      memory.enemy_pawns > 0 ? safe & ~BlockedPawnSquares(own) : safe;
  Bits stuck = 0;
  for (const Square king : Each(memory.king_squares & safe & ~own.occupied())) {
    if ((own.tables->neighbours[king] & free) == 0) stuck |= Bit<Bits>(king);
  }
  return stuck;
}

// A square that is shut in already does not count. It stays possible for as
// long as the enemy has another man to move, and would rule out most tries.
template <typename Bits>
bool MayShutKingIn(const GameState<Bits>& state, Action move) {
  const Memory<Bits>& memory = state.umpire.memories[state.position().side];
  if (memory.enemy_pieces > kMostPiecesForStalemate ||
      memory.enemy_pieces + memory.enemy_pawns > kMostMenForStalemate)
    return false;
  Position<Bits> own = Visibility<Bits>::SeenBoard(state, 0, state.mover());
  own.castling = 0;
  const Bits before = StalemateSquares(own, memory);
  MovePieces(own, move);
  return (StalemateSquares(own, memory) & ~before) != 0;
}

bool MayStalemate(const Game& game, Action move) {
  const Rules& rules = game.rules();
  if (!HasUmpire(rules) || move.castles() ||
      rules.sides[Other(game.side())].stalemated != Verdict::kDraws)
    return false;
  return WithGameState(
      game, [&](const auto& state) { return MayShutKingIn(state, move); });
}

}  // namespace

void ShunDraws(const Playthrough& play,
               std::vector<SearchReport::Line>& lines) {
  const Game& game = play.game();
  const std::vector<uint64_t> worn = WornPlacements(play);
  const auto safe = std::ranges::find_if(lines, [&](const auto& line) {
    const Action move = line.actions[0];
    return std::ranges::count(worn, PlacementKey(game, move)) == 0 &&
           !MayStalemate(game, move);
  });
  if (safe != lines.end() && safe->visits > 0 && safe->value_for_chooser > 0)
    std::rotate(lines.begin(), safe, safe + 1);
}

}  // namespace wildzero
