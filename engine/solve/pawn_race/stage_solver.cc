#include "engine/solve/pawn_race/stage_solver.h"

#include <algorithm>
#include <limits>

#include "engine/util/cpu_dispatch.h"

namespace wildzero {
namespace {

using Bits = Bits64;

// Against a rival, what does not win within a few checks seldom wins at all.
constexpr int kRoundsAgainstRival = 3;

}  // namespace

StageSolver::StageSolver(const Position<Bits>& root, Color attacker)
    : tables_(*root.tables),
      moves_(root, attacker),
      defender_(Other(attacker)),
      first_file_(static_cast<Bits64>(root.rules().board.File(0))),
      last_file_(
          static_cast<Bits64>(root.rules().board.MirrorSet(first_file_))),
      most_rounds_(root.rules().quiet_plies == 0
                       ? std::numeric_limits<int>::max()
                       : (root.rules().quiet_plies - root.quiet_plies - 1) /
                             2) {}

StageResults StageSolver::Solve(const RaceStage& stage, const Exits& exits,
                                int patience) const {
  std::vector<Bits> can_lose(stage.posts());
  StageResults results{can_lose, can_lose};
  const bool has_rival = stage.rival.exists();
  const int pieces = Count(stage.ours | stage.theirs) + 1 +
                     (stage.has_queen ? 1 : 0) + (has_rival ? 1 : 0);
  const int rounds = has_rival
                         ? std::min(kRoundsAgainstRival,
                                    most_rounds_ / RaceMoves::kRivalStages)
                         : std::min(most_rounds_, patience);
  WithBestInstructions([&] {
    for (int i = 0; i < stage.posts(); ++i) {
      const Post post = Post::At(i);
      if (Count(stage.Occupied(post) & tables_.all) < pieces) continue;
      results.held[i] =
          Unattacked(stage, post) & ~WonByExit(stage, exits, post);
      can_lose[i] = CanLose(stage, exits, post);
    }
    for (int round = 0; round < rounds; ++round) {
      for (int i = 0; i < stage.posts(); ++i)
        results.lost[i] = can_lose[i] & ~Around(results.held[i]);
      if (!TakeWins(stage, results)) break;
    }
  });
  return results;
}

// The squares that are a king's step from any of these.
Bits StageSolver::Around(Bits squares) const {
  const int files = tables_.rules.board.files;
  const Bits left = (squares & ~first_file_) >> 1;
  const Bits right = (squares & ~last_file_) << 1;
  const Bits row = left | squares | right;
  return (left | right | row << files | row >> files) & tables_.all;
}

Bits StageSolver::QueenReach(const RaceStage& stage, Post post) const {
  if (!stage.has_queen) return 0;
  const Bits occupied = stage.Occupied(post);
  return tables_.lines.Straight(post.queen, occupied) |
         tables_.lines.Diagonal(post.queen, occupied);
}

// The empty squares on which the defender's king is out of check. From none of
// them does it stand in the queen's way.
Bits StageSolver::Unattacked(const RaceStage& stage, Post post) const {
  return tables_.all &
         ~(stage.Occupied(post) | moves_.OurAttacks(stage) |
           tables_.neighbours[post.king] | QueenReach(stage, post));
}

Bits StageSolver::WonByCapture(const Exit& capture, Post post,
                               Bits queen_reach) const {
  const std::vector<Bits>& lost = capture.results->lost;
  Bits won = 0;
  if (Has(tables_.neighbours[post.king], capture.to))
    won |= lost[Post{capture.to, post.queen}.index()];
  if (Has(queen_reach, capture.to))
    won |= lost[Post{post.king, capture.to}.index()];
  return won;
}

Bits StageSolver::WonByExit(const RaceStage& stage, const Exits& exits,
                            Post post) const {
  Bits won = 0;
  for (const Exit& step : exits.our_steps) {
    if (!Has(step.way, post.king))
      won |= step.results->lost[post.index()] & ~step.way;
  }
  for (const Exit& step : exits.our_promotions) {
    if (!Has(step.way, post.king))
      won |= step.results->lost[Post{post.king, step.to}.index()] & ~step.way;
  }
  const Bits queen_reach = QueenReach(stage, post);
  for (const Exit& capture : exits.our_captures)
    won |= WonByCapture(capture, post, queen_reach);
  return won;
}

auto StageSolver::DoomedOptions(const Exit& move, Post post) const -> Options {
  RaceStage moved = move.next;
  moved.theirs |= Bit<Bits>(move.to);  // It blocks as a pawn would.
  const Bits legal = Unattacked(moved, post) & ~move.way;
  return {legal, legal & ~WonByCapture(move, post, QueenReach(moved, post))};
}

auto StageSolver::PawnOptions(const RaceStage& stage, const Exits& exits,
                              Post post) const -> Options {
  const Bits occupied = stage.Occupied(post);
  Options options;
  for (const auto* steps : {&exits.their_steps, &exits.their_promotions}) {
    for (const Exit& step : *steps) {
      if ((step.way & occupied) != 0) continue;
      options.can_move |= Unattacked(step.next, post) & ~step.way;
      options.escapes |= step.results->held[post.index()] & ~step.way;
    }
  }
  for (const Exit& step : exits.doomed_promotions) {
    if ((step.way & occupied) != 0) continue;
    const Options more = DoomedOptions(step, post);
    options.can_move |= more.can_move;
    options.escapes |= more.escapes;
  }
  return options;
}

// By capturing one of the attacker's unguarded pieces.
Bits StageSolver::KingEscapes(const RaceStage& stage, const Exits& exits,
                              Post post, Bits prey) const {
  if (stage.rival.exists()) return Around(prey);
  Bits held = 0;
  for (const Exit& capture : exits.their_captures)
    held |= capture.results->held[post.index()] & Bit<Bits>(capture.to);
  for (const Exit& loss : exits.queen_losses)
    held |= loss.results->held[post.king] & Bit<Bits>(post.queen);
  return Around(held);
}

// Also without those that leave the attacker's king in check.
Bits StageSolver::WithoutRivalEscapes(const RaceStage& stage,
                                      const Exits& exits, Post post,
                                      Bits squares) const {
  const Bits reach = moves_.ReachOf(stage.rival, stage.Occupied(post));
  const auto shielding = [&](Square target) {
    return tables_.piece(defender_, stage.rival.kind).straight
               ? tables_.lines.Between(stage.rival.square, target)
               : 0;
  };
  if (Has(reach, post.king)) squares &= shielding(post.king);
  if (Has(reach, post.queen)) {
    const Bits won_by_king = WonByCapture(
        {post.queen, 0, {}, exits.queen_losses[0].results}, {post.king, 0}, 0);
    squares &= shielding(post.queen) | moves_.OurAttacks(stage) | won_by_king;
  }
  const Bits targets = reach & ~Bit<Bits>(post.king) & ~Bit<Bits>(post.queen);
  for (const Exit& move : exits.rival_moves) {
    if (Has(targets, move.to))
      squares &= move.way | ~move.results->held[post.index()];
  }
  for (const Exit& move : exits.doomed_rival_moves) {
    if (squares != 0 && Has(targets, move.to))
      squares &= ~DoomedOptions(move, post).escapes;
  }
  return squares;
}

// Where the defender's king can be on its own turn, without stalemate or a good
// way out of the stage.
Bits StageSolver::CanLose(const RaceStage& stage, const Exits& exits,
                          Post post) const {
  const Bits queen = stage.has_queen ? Bit<Bits>(post.queen) : 0;
  if ((moves_.TheirAttacks(stage) & (Bit<Bits>(post.king) | queen)) != 0)
    return 0;
  const Bits guarded = moves_.OurAttacks(stage) |
                       tables_.neighbours[post.king] | QueenReach(stage, post);
  const Bits prey = (stage.ours | queen) & ~guarded;
  Options options = PawnOptions(stage, exits, post);
  options.can_move |= Around(Unattacked(stage, post) | prey);
  options.escapes |= KingEscapes(stage, exits, post, prey);
  const Bits possible =
      tables_.all & ~stage.Occupied(post) & ~tables_.neighbours[post.king];
  const Bits squares =
      possible & ~options.escapes & (guarded | options.can_move);
  return stage.rival.exists() ? WithoutRivalEscapes(stage, exits, post, squares)
                              : squares;
}

// Takes from `held` what a quiet move wins. Returns whether there was any.
bool StageSolver::TakeWins(const RaceStage& stage,
                           StageResults& results) const {
  Bits taken = 0;
  for (int i = 0; i < stage.posts(); ++i) {
    if (results.held[i] == 0) continue;
    const Post post = Post::At(i);
    Bits won = 0;
    for (const Square to : Each(tables_.neighbours[post.king]))
      won |= results.lost[Post{to, post.queen}.index()];
    for (const Square to : Each(QueenReach(stage, post)))
      won |= results.lost[Post{post.king, to}.index()];
    taken |= results.held[i] & won;
    results.held[i] &= ~won;
  }
  return taken != 0;
}

}  // namespace wildzero
