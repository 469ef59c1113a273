#include "tools/lab/books/book.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "engine/arena/games_job.h"

namespace wildzero {
namespace {

constexpr int64_t kCandidatesPerOpening = 5;
constexpr float kDecided = 0.9F;

}  // namespace

absl::StatusOr<std::vector<Opening>> MakeBook(Lab& lab,
                                              const VariantPtr& variant,
                                              proto::JobPlayer player,
                                              int64_t count, int plies,
                                              uint64_t seed) {
  const int boards = variant->rules().boards();
  player.set_sampled_plies(plies * boards);
  // The search of one more move, after the turn is over, judges the position.
  const int turn = std::max(variant->rules().sides[kWhite].moves_per_turn,
                            variant->rules().sides[kBlack].moves_per_turn);
  const Series series{variant, {player}, kCandidatesPerOpening * count,
                      seed,    {},       plies + turn};
  ASSIGN_OR_RETURN(const std::vector<Games> played,
                   lab.Play("judging openings", {series}));
  std::vector<Opening> book;
  std::set<uint64_t> seen;
  for (const proto::PlayedGame& game : played[0]) {
    ASSIGN_OR_RETURN(const Playthrough play,
                     Replay(variant, game, plies * boards));
    const auto choices = static_cast<int>(
        std::ranges::count(play.actions(), false, &Action::is_chance));
    if (EndingOf(game) != Ending::kMoveCap || choices >= game.values_size())
      continue;
    const float value = game.values(choices);
    if (std::abs(value) < kDecided && seen.insert(play.game().Key()).second)
      book.push_back({FenOf(play.game()), value});
  }
  std::ranges::stable_sort(
      book, {}, [](const Opening& opening) { return std::abs(opening.value); });
  book.resize(std::min(std::ssize(book), count));
  return book;
}

}  // namespace wildzero
