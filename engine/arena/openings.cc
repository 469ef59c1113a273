#include "engine/arena/openings.h"

#include <algorithm>
#include <utility>

#include "engine/variants/start.h"

namespace wildzero {
namespace {

constexpr int kLeastPlies = 4;
constexpr int kTries = 64;
constexpr int kTriesPerPly = 8;
// Enough to find most wins in one move, and some in two.
constexpr int kJudgeSimulations = 1000;

}  // namespace

Openings::Openings(VariantPtr variant, std::vector<std::string> book,
                   uint64_t seed)
    : variant_(std::move(variant)),
      book_(std::move(book)),
      random_(seed),
      judge_(std::make_unique<UntrainedEvaluator>(), {}) {
  std::ranges::shuffle(book_, random_);
}

std::string Openings::Next() {
  return book_.empty() ? RandomOpening() : book_[served_++ % book_.size()];
}

// A game so small that it runs out of new, undecided openings gets its start.
std::string Openings::RandomOpening() {
  for (int attempt = 0; attempt < kTries; ++attempt) {
    Playthrough play =
        Playthrough::From(variant_, DrawStart(*variant_, random_)).value();
    const Game& game = play.game();
    int plies = kLeastPlies + attempt / kTriesPerPly;
    while ((plies > 0 || game.at_chance() || game.memory().mid_turn()) &&
           !game.outcome().over()) {
      if (!game.at_chance() && !game.memory().wall_due) --plies;
      play.Apply(game.RandomAction(random_));
    }
    // Other programs' FENs cannot tell of a pass.
    if (game.outcome().over() || game.memory().passes > 0 ||
        !used_.insert(game.Key()).second)
      continue;
    judge_.Forget();
    const SearchReport report =
        judge_.Think(play, {.simulations = kJudgeSimulations});
    if (report.lines[0].plies_to_win == 0) return FenOf(game);
  }
  return DrawStart(*variant_, random_);
}

}  // namespace wildzero
