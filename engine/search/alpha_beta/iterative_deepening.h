// Iterative deepening: one thread's searches of the root, each deeper than the
// last.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "engine/search/alpha_beta/negamax.h"
#include "engine/search/search.h"

namespace wildzero {

template <typename Bits>
class IterativeDeepening {
 public:
  // The references must outlive it.
  IterativeDeepening(Negamax<Bits>& negamax, const PlainState<Bits>& root,
                     const SearchLimits& limits)
      : negamax_(negamax) {
    negamax.Begin(root);
    SearchStack<Bits>& stack = negamax.stack();
    opinion_ = stack.Opinion();
    stack.AskPolicy(stack.Moves());
    candidates_ = stack.here().candidates;
    std::ranges::stable_sort(candidates_, {}, &Candidate::surprise);
    for (const Candidate& candidate : candidates_) {
      if (std::ranges::count(limits.moves, candidate.move) > 0)
        moves_.push_back(candidate.move);
    }
    if (moves_.empty()) {
      for (const Candidate& candidate : candidates_)
        moves_.push_back(candidate.move);
    }
    for (size_t i = 0; i < std::min<size_t>(limits.lines, moves_.size()); ++i)
      lines_.push_back({ScoreOf(opinion_), {moves_[i]}});
  }

  // Returns false if it was cut short.
  bool Deepen() {
    const ScoredLine before = lines_[0];
    for (size_t rank = 0; rank < lines_.size(); ++rank) {
      if (!AspirationSearch(rank)) return false;
    }
    std::ranges::stable_sort(lines_, std::greater(), &ScoredLine::score);
    for (size_t rank = 0; rank < lines_.size(); ++rank) Promote(rank);
    ++depth_;
    doubt_ = doubt_ / 2 + (before.moves[0] == lines_[0].moves[0] ? 0 : 1);
    fall_ = before.score - lines_[0].score;
    return true;
  }

  // The last that was completed.
  int depth() const { return depth_; }
  Score score() const { return lines_[0].score; }
  bool has_choice() const { return moves_.size() > 1; }

  // Whether every line is proven, and deep enough that a quicker end would have
  // come to light through the reductions.
  bool IsSettled() const {
    return std::ranges::all_of(lines_, [&](const ScoredLine& line) {
      return IsProven(line.score) &&
             depth_ >= 3 * std::abs(PliesToWin(line.score)) + 12;
    });
  }

  // The share of the usual time after which to begin no deeper search. It rises
  // when the best move changes or its score falls.
  double Patience() const {
    return (0.55 + 0.6 * doubt_) * std::clamp(1 + fall_ / 100.0, 0.9, 1.6);
  }

  SearchReport Report() const {
    SearchReport report;
    report.net_opinion = opinion_;
    report.depth = std::max(depth_, 1);
    for (const ScoredLine& line : lines_) {
      const auto candidate =
          std::ranges::find(candidates_, line.moves[0], &Candidate::move);
      report.lines.push_back({.actions = line.moves,
                              .value_for_chooser = ValueOf(line.score),
                              .plies_to_win = PliesToWin(line.score),
                              .prior = std::exp(candidate->log_probability)});
    }
    return report;
  }

 private:
  static constexpr int kShallowestAspiration = 4;
  static constexpr Score kAspirationWindow = 18;

  // Searches around the line's last score, in windows that widen until one
  // holds the new score.
  bool AspirationSearch(size_t rank) {
    Score step =
        depth_ < kShallowestAspiration ? 2 * kInfinity : kAspirationWindow;
    Score alpha = lines_[rank].score - step;
    Score beta = lines_[rank].score + step;
    for (;; step *= 2) {
      if (alpha < -kLargestEval) alpha = -kInfinity;
      if (beta > kLargestEval) beta = kInfinity;
      const Score score =
          negamax_.SearchRoot(std::span(moves_).subspan(rank), depth_ + 1,
                              alpha, beta, lines_[rank]);
      Promote(rank);
      if (negamax_.ended()) return false;
      if (score > alpha && score < beta) return true;
      if (score <= alpha) alpha = score - step;
      if (score >= beta) beta = score + step;
    }
  }

  // Gives a line's move the same rank among the moves. A later line that had
  // that move takes over the one that is displaced.
  void Promote(size_t rank) {
    const auto found = std::ranges::find(moves_, lines_[rank].moves[0]);
    const size_t old_rank = found - moves_.begin();
    std::swap(moves_[rank], *found);
    if (old_rank > rank && old_rank < lines_.size() &&
        lines_[old_rank].moves[0] == moves_[rank])
      lines_[old_rank].moves = {*found};
  }

  Negamax<Bits>& negamax_;
  Wdl opinion_;
  std::vector<Candidate> candidates_;
  std::vector<Action> moves_;  // Those of the lines come first.
  std::vector<ScoredLine> lines_;
  int depth_ = 0;
  double doubt_ = 0;
  Score fall_ = 0;
};

}  // namespace wildzero
