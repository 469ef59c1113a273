#include "engine/search/mate_search.h"

#include <algorithm>

#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

constexpr int64_t kMostPositions = 3'000'000;
// Each ply keeps a list of moves on the stack.
constexpr int64_t kMostMoves = 12;

class MateSearch {
 public:
  MateSearch(Color winner, const std::atomic<bool>* stop)
      : winner_(winner), stop_(stop) {}

  int64_t positions() const { return positions_; }

  // Whether `move` is proven to win within `plies`, itself included.
  bool Wins(const Game& game, Action move, int plies) {
    if (positions_ == kMostPositions || (stop_ != nullptr && *stop_))
      return false;
    ++positions_;
    const std::unique_ptr<Game> next = game.Clone();
    next->Apply(move);
    if (const Outcome end = next->outcome(); end.over() || plies == 1)
      return end.result == WinFor(winner_);
    const auto wins = [&](Action reply) {
      return Wins(*next, reply, plies - 1);
    };
    const ActionList replies = next->Legal();
    return next->side() == winner_ ? std::ranges::any_of(replies, wins)
                                   : std::ranges::all_of(replies, wins);
  }

 private:
  const Color winner_;
  const std::atomic<bool>* const stop_;
  int64_t positions_ = 0;
};

}  // namespace

std::optional<SearchReport> FindMate(const Game& game, int64_t moves,
                                     const SearchLimits& limits) {
  if (moves == 0 || !game.rules().alternates()) return std::nullopt;
  const Stopwatch stopwatch;
  ActionList choices = game.Legal();
  choices.Prefer(
      [&](Action move) { return std::ranges::count(limits.moves, move) > 0; });
  MateSearch search(game.side(), limits.stop);
  // In some variants it is the loser's own move that ends the game.
  for (int plies = 1; plies <= 2 * std::min(moves, kMostMoves); ++plies) {
    for (const Action move : choices) {
      if (!search.Wins(game, move, plies)) continue;
      SearchReport report;
      report.lines.push_back(
          {.actions = {move}, .value_for_chooser = 1, .plies_to_win = plies});
      report.simulations = search.positions();
      report.depth = plies;
      report.elapsed = stopwatch.Elapsed();
      return report;
    }
  }
  return std::nullopt;
}

}  // namespace wildzero
