#include "engine/solve/pawn_race/pawn_race.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <tuple>

#include "absl/container/flat_hash_set.h"

namespace wildzero {
namespace {

using Bits = Bits64;
constexpr int kMostPawns = 3;

// The one kind that a side has of these, or kNoKind.
Kind OnlyKind(KindSet kinds) {
  return std::has_single_bit(kinds) ? First(Bits{kinds}) : kNoKind;
}

bool IsLeaper(const PieceTable<Bits>& piece) {
  return !piece.straight && !piece.diagonal && !piece.has_paths;
}

bool MovesAsKing(const Tables<Bits>& tables, const PieceTable<Bits>& piece) {
  for (const Square from : Each(tables.all)) {
    if (piece.leaps[from].quiet != tables.neighbours[from] ||
        piece.leaps[from].capture != tables.neighbours[from])
      return false;
  }
  return IsLeaper(piece) && piece.long_step_origins == 0 &&
         piece.promotion_region == 0;
}

bool HasKingAndPawns(const Position<Bits>& position, Color color) {
  const SideRules& side = position.rules(color);
  const Tables<Bits>& tables = *position.tables;
  const Kind king = OnlyKind(side.royals);
  const Kind pawn = OnlyKind(side.pawns);
  if (king == kNoKind || pawn == kNoKind) return false;
  const PieceRules& rules = side.pieces[pawn];
  const int pawns = Count(position.Pieces(color, pawn));
  return side.obeys_check && tables.sides[color].masks_suffice &&
         side.checkmated == Verdict::kLoses && !side.must_capture &&
         !side.captures_explode && !side.captures_own &&
         MovesAsKing(tables, tables.piece(color, king)) &&
         IsLeaper(tables.piece(color, pawn)) &&
         rules.progress == Progress::kEveryMove && rules.promotes_to != 0 &&
         rules.forced_promotion == rules.promotion_region &&
         pawns <= kMostPawns && Count(position.by_color[color]) == pawns + 1;
}

// To a piece that moves just as a queen does, and otherwise only to those that
// have some of her lines, or only leap.
bool PromotesAsInChess(const Position<Bits>& position, Color color) {
  const SideRules& side = position.rules(color);
  bool has_queen = false;
  for (const Kind kind : Each(side.pieces[OnlyKind(side.pawns)].promotes_to)) {
    const PieceTable<Bits>& piece = position.tables->piece(color, kind);
    const bool leaps =
        std::ranges::any_of(piece.leaps, [](const Reach<Bits>& reach) {
          return (reach.quiet | reach.capture) != 0;
        });
    if (piece.has_paths || piece.long_step_origins != 0 ||
        piece.promotion_region != 0 || Has(side.royals, kind) ||
        (leaps && !IsLeaper(piece)))
      return false;
    has_queen |= piece.straight && piece.diagonal &&
                 piece.region == position.tables->all;
  }
  return has_queen;
}

}  // namespace

bool PawnRace::Suits(const Position<Bits>& position) {
  const Rules& rules = position.rules();
  return !position.tables->has_special_endings && rules.progress_is_final &&
         rules.max_plies == 0 && position.en_passant == 0 &&
         std::ranges::all_of(kColors, [&](Color color) {
           return HasKingAndPawns(position, color) &&
                  PromotesAsInChess(position, color);
         });
}

PawnRace::PawnRace(const Position<Bits>& root, Color attacker)
    : root_(root), attacker_(attacker), stages_(root, attacker) {}

std::optional<Proof> PawnRace::Run(KeepGoing keep_going) {
  if (!Solve(StageOf(root_), keep_going)) return std::nullopt;
  has_failed_ = !IsWon(root_);
  if (has_failed_) return std::nullopt;
  if (root_.side != attacker_) return Proof{};
  ActionList moves;
  GenerateMoves(root_, moves);
  const Action* winning = std::ranges::find_if(
      moves, [&](Action move) { return IsWon(After(root_, move)); });
  return winning == moves.end() ? Proof{} : Proof{*winning};
}

RaceStage PawnRace::StageOf(const Position<Bits>& position) const {
  const auto pawns = [&](Color color) {
    return position.PiecesOf(color, position.rules(color).pawns);
  };
  return {pawns(attacker_), pawns(Other(attacker_)),
          (position.straight & position.diagonal) != 0};
}

// Nothing if it was cut short.
std::optional<Exits> PawnRace::SolvedExits(const RaceStage& stage,
                                           KeepGoing keep_going) {
  Exits exits = stages_.ExitsOf(stage);
  for (std::vector<Exit>* kind : exits.All()) {
    for (Exit& exit : *kind) {
      if (!Solve(exit.next, keep_going)) return std::nullopt;
      exit.results = &solved_.at(exit.next);
    }
  }
  return exits;
}

// Returns false if it was cut short.
bool PawnRace::Solve(const RaceStage& stage, KeepGoing keep_going) {
  if (solved_.contains(stage)) return true;
  const std::optional<Exits> exits = SolvedExits(stage, keep_going);
  if (!exits || !keep_going(stage.posts())) return false;
  solved_[stage] = stages_.Solve(stage, *exits);
  const RaceStage first = StageOf(root_);
  if (stage != first && stage.theirs == first.theirs &&
      Count(stage.ours) == Count(first.ours))
    ForgetPromotions();
  return true;
}

// Once the attacker's pawns have been solved against all of the defender's,
// what can follow their promotions is done with. It would soon fill the memory.
void PawnRace::ForgetPromotions() {
  const int pawns_left = Count(StageOf(root_).ours) - 1;
  absl::erase_if(solved_, [&](const auto& entry) {
    const RaceStage& stage = entry.first;
    return stage.rival.exists() ||
           (stage.has_queen && Count(stage.ours) == pawns_left);
  });
}

// For a position of kings and pawns, or one move on.
bool PawnRace::IsWon(const Position<Bits>& position) const {
  const auto solved = solved_.find(StageOf(position));
  return solved != solved_.end() && IsWonIn(solved->second, position);
}

bool PawnRace::IsWonIn(const StageResults& results,
                       const Position<Bits>& position) const {
  const Bits queen = position.straight & position.diagonal;
  const Bits king = position.Royals(attacker_);
  if (position.en_passant != 0 ||
      position.by_color[attacker_] != (StageOf(position).ours | king | queen))
    return false;
  const int post = Post{First(king), queen == 0 ? 0 : First(queen)}.index();
  const Bits defender = position.Royals(Other(attacker_));
  return position.side == attacker_ ? (results.held[post] & defender) == 0
                                    : (results.lost[post] & defender) != 0;
}

// One that leaves the stage, or else is the quickest way to such a one.
// `position` must be won.
Action PawnRace::WinningMove(const Position<Bits>& position,
                             const Exits& exits) const {
  const RaceStage stage = StageOf(position);
  ActionList moves;
  GenerateMoves(position, moves);
  moves.RemoveIf([&](Action move) { return !IsWon(After(position, move)); });
  const auto leaves = [&](Action move) {
    return StageOf(After(position, move)) != stage;
  };
  if (std::ranges::any_of(moves, leaves)) {
    // Running with the foremost pawn keeps the book small.
    return std::ranges::max(moves, {}, [&](Action move) {
      const int rank = position.rules().board.RankOf(move.to());
      return std::tuple(leaves(move), !move.captures(),
                        attacker_ == kWhite ? rank : -rank);
    });
  }
  for (int patience = 1;; ++patience) {
    const StageResults results = stages_.Solve(stage, exits, patience);
    for (const Action move : moves) {
      if (IsWonIn(results, After(position, move))) return move;
    }
  }
}

std::optional<RaceBook> PawnRace::Book(KeepGoing keep_going) {
  RaceBook book;
  std::deque<Position<Bits>> open = {root_};
  absl::flat_hash_set<uint64_t> known;
  const auto follow = [&](const Position<Bits>& position, Action move) {
    Position<Bits> next = After(position, move);
    next.en_passant = 0;  // The attacker never needs it.
    if (!move.promotes() && known.insert(next.Key()).second)
      open.push_back(next);
  };
  for (ActionList replies; !open.empty(); open.pop_front()) {
    const Position<Bits>& position = open.front();
    if (position.side != attacker_) {
      GenerateMoves(position, replies);
      for (const Action reply : replies) follow(position, reply);
      continue;
    }
    const std::optional<Exits> exits =
        SolvedExits(StageOf(position), keep_going);
    if (!exits) return std::nullopt;
    const Action move = WinningMove(position, *exits);
    book.Add(position, move);
    follow(position, move);
  }
  return book;
}

}  // namespace wildzero
