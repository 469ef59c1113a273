#include "engine/arena/match.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/synchronization/mutex.h"
#include "engine/arena/elo.h"
#include "engine/arena/openings.h"
#include "engine/player/plies.h"
#include "engine/util/stopwatch.h"

namespace wildzero {
namespace {

// For the time that a move takes to reach us.
constexpr absl::Duration kFlagMargin = absl::Milliseconds(20);

using Players = std::array<std::unique_ptr<Player>, 2>;

// Plays one game.
class Referee {
 public:
  Referee(const MatchPlan& plan, Players& players, int64_t number,
          const std::string& fen)
      : plan_(plan),
        players_(players),
        game_{number,
              static_cast<int>(number % 2),
              Playthrough::From(plan.variant, fen).value(),
              {},
              ""},
        // Both games of a pair get the same luck.
        luck_(SubSeed(plan.seed, plan.paired ? number / 2 : number)) {
    for (const Color color : kColors) {
      const Allowance& allowance = plan.allowances[PlayerOf(color)];
      if (allowance.clocks) clocks_[color] = (*allowance.clocks)[kWhite];
    }
  }

  std::optional<MatchGame> Play(const StopSignal& stop) && {
    for (const Color color : kColors) {
      const uint64_t seed = SubSeed(~plan_.seed, 2 * game_.number + color);
      Enforce(color, players_[PlayerOf(color)]->NewGame(seed));
    }
    const Game& game = game_.play.game();
    while (!game_.outcome.over()) {
      if (stop.requested()) return std::nullopt;
      game_.outcome = game.outcome();
      if (game_.outcome.over()) break;
      if (game.at_chance()) {
        game_.play.Apply(game.RandomAction(luck_));
      } else if (plies_ == plan_.max_plies * game.rules().boards()) {
        game_.outcome = {Result::kDraw, Ending::kMoveCap};
      } else {
        const Color chooser = game.chooser();
        Enforce(chooser, Move(chooser));
      }
    }
    return std::move(game_);
  }

 private:
  int PlayerOf(Color color) const { return game_.white_player ^ color; }

  void Enforce(Color color, const absl::Status& conduct) {
    if (conduct.ok() || game_.outcome.over()) return;
    game_.outcome.result = WinFor(Other(color));
    game_.forfeit =
        absl::StrCat(ColorName(color), " forfeits: ", conduct.message());
  }

  absl::Status Move(Color color) {
    Allowance allowance = plan_.allowances[PlayerOf(color)];
    if (allowance.clocks) allowance.clocks = clocks_;
    const Stopwatch thinking;
    ASSIGN_OR_RETURN(const Action move,
                     players_[PlayerOf(color)]->Choose(game_.play, allowance));
    if (allowance.clocks) {
      Clock& clock = clocks_[color];
      clock.left -= thinking.Elapsed();
      if (clock.left < -kFlagMargin)
        return absl::DeadlineExceededError("out of time");
      clock.left = std::max(clock.left, absl::ZeroDuration());
    }
    if (const std::optional<float> value =
            players_[PlayerOf(color)]->LastValue())
      game_.values.push_back(*value);
    const Action action = game_.play.game().Attempt(move);
    game_.play.Apply(action);
    if (EndsPly(game_.play.game(), action)) ++plies_;
    if (!game_.play.game().memory().wall_due)
      clocks_[color].left += clocks_[color].increment;
    return absl::OkStatus();
  }

  const MatchPlan& plan_;
  Players& players_;
  MatchGame game_;
  Random luck_;
  std::array<Clock, 2> clocks_;
  int plies_ = 0;
};

proto::MatchTally TallyOf(const std::vector<MatchGame>& games) {
  proto::MatchTally tally = EmptyTally();
  for (const MatchGame& game : games) {
    const float value =
        ValueFor(game.white_player == 0 ? kWhite : kBlack, game.outcome.result);
    if (value > 0) tally.set_wins(tally.wins() + 1);
    if (value == 0) tally.set_draws(tally.draws() + 1);
    if (value < 0) tally.set_losses(tally.losses() + 1);
    const int points = game.outcome.points();
    if (value > 0) tally.set_points_won(tally.points_won() + points);
    if (value < 0) tally.set_points_lost(tally.points_lost() + points);
    if (!game.forfeit.empty()) tally.set_forfeits(tally.forfeits() + 1);
    if (game.outcome.ending == Ending::kMoveCap)
      tally.set_capped(tally.capped() + 1);
  }
  if (games.size() == 2)
    tally.set_pairs(static_cast<int>(2 * tally.wins() + tally.draws()), 1);
  return tally;
}

// Shares the pairs out among threads.
class Match {
 public:
  Match(const MatchPlan& plan, const StopSignal& stop,
        const MatchObserver& observer)
      : plan_(plan),
        stop_(stop),
        observer_(observer),
        openings_(plan.variant, plan.book, plan.seed) {}

  void PlayPairs(Players& players) {
    while (const std::optional<Pair> pair = NextPair()) {
      std::vector<MatchGame> games;
      for (int64_t n = pair->first_game;
           n < std::min(pair->first_game + games_per_opening_, plan_.games);
           ++n) {
        std::optional<MatchGame> game =
            Referee(plan_, players, n, pair->fen).Play(stop_);
        if (!game) return;
        games.push_back(*std::move(game));
      }
      Record(games);
    }
  }

  proto::MatchTally tally() {
    const absl::MutexLock lock(mutex_);
    return tally_;
  }

 private:
  struct Pair {
    int64_t first_game;
    std::string fen;
  };

  std::optional<Pair> NextPair() {
    const absl::MutexLock lock(mutex_);
    if (ended_ || next_game_ >= plan_.games) return std::nullopt;
    return Pair{std::exchange(next_game_, next_game_ + games_per_opening_),
                openings_.Next()};
  }

  void Record(const std::vector<MatchGame>& games) {
    const absl::MutexLock lock(mutex_);
    if (ended_) return;
    AddTally(tally_, TallyOf(games));
    ended_ = observer_ && !observer_(games, tally_);
  }

  const MatchPlan& plan_;
  const int games_per_opening_ = plan_.paired ? 2 : 1;
  const StopSignal& stop_;
  const MatchObserver& observer_;
  absl::Mutex mutex_;
  Openings openings_ ABSL_GUARDED_BY(mutex_);
  int64_t next_game_ ABSL_GUARDED_BY(mutex_) = 0;
  bool ended_ ABSL_GUARDED_BY(mutex_) = false;
  proto::MatchTally tally_ ABSL_GUARDED_BY(mutex_) = EmptyTally();
};

}  // namespace

absl::StatusOr<proto::MatchTally> PlayMatch(const MatchPlan& plan,
                                            const StopSignal& stop,
                                            const MatchObserver& observer) {
  std::vector<Players> tables(
      std::min<int64_t>(plan.threads, (plan.games + 1) / 2));
  for (Players& players : tables) {
    ASSIGN_OR_RETURN(players[0], plan.players[0]());
    ASSIGN_OR_RETURN(players[1], plan.players[1]());
  }
  Match match(plan, stop, observer);
  RunOnThreads(static_cast<int>(tables.size()),
               [&](int i) { match.PlayPairs(tables[i]); });
  return match.tally();
}

}  // namespace wildzero
