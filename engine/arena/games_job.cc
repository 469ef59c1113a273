#include "engine/arena/games_job.h"

#include <utility>

#include "engine/arena/elo.h"
#include "engine/arena/match.h"
#include "engine/notation/epd.h"
#include "engine/player/options.h"
#include "engine/player/plies.h"
#include "engine/variants/opening_book.h"

namespace wildzero {
namespace {

constexpr int kMostGames = 1000;
constexpr int kMostPlies = 10000;

absl::Status Seat(const proto::JobPlayer& player, const JobPlayers& players,
                  int seat, MatchPlan& plan) {
  if (player.move_seconds() > 0) {
    plan.allowances[seat].move_time = absl::Seconds(player.move_seconds());
  } else {
    plan.allowances[seat].nodes = std::max<int64_t>(player.nodes(), 1);
  }
  if (player.has_outside()) {
    if (!players.outside) return BadInput("a worker starts no outside engine");
    ASSIGN_OR_RETURN(plan.players[seat], players.outside(player.outside()));
    return absl::OkStatus();
  }
  RETURN_IF_ERROR(CheckSearchConfig(player.search()));
  ASSIGN_OR_RETURN(NetPtr net, players.net(player.net()));
  if (net != nullptr) RETURN_IF_ERROR(net->CheckPlays(*plan.variant));
  plan.players[seat] =
      NetPlayer(std::move(net), player.search(), player.sampled_plies());
  return absl::OkStatus();
}

void Record(const MatchGame& game, proto::PlayedGame& played) {
  played.set_start_fen(game.play.start_fen());
  for (const Action action : game.play.actions())
    played.add_actions(action.bits());
  played.mutable_values()->Assign(game.values.begin(), game.values.end());
  played.set_result(
      static_cast<proto::GameRecord::Result>(game.outcome.result));
  played.set_ending(static_cast<uint32_t>(game.outcome.ending));
  if (game.outcome.bonus_points > 0)
    played.set_bonus_points(game.outcome.bonus_points);
  if (!game.forfeit.empty()) played.set_forfeit(game.forfeit);
  played.set_white_player(game.white_player);
}

}  // namespace

absl::StatusOr<proto::GamesResult> PlayJob(const proto::GamesJob& job,
                                           const VariantPtr& variant,
                                           const JobPlayers& players,
                                           const StopSignal& stop) {
  if (job.players().empty() || job.games() < 1 || job.games() > kMostGames ||
      job.max_plies() < 1 || job.max_plies() > kMostPlies) {
    return BadInput("a job needs players, up to ", kMostGames,
                    " games and up to ", kMostPlies, " plies");
  }
  MatchPlan plan;
  plan.variant = variant;
  RETURN_IF_ERROR(Seat(job.players(0), players, 0, plan));
  RETURN_IF_ERROR(Seat(*job.players().rbegin(), players, 1, plan));
  for (const std::string& fen : job.openings()) {
    ASSIGN_OR_RETURN(plan.book.emplace_back(), CheckOpening(*variant, fen));
  }
  plan.paired = job.players_size() > 1;
  plan.games = job.games();
  plan.max_plies = job.max_plies();
  plan.seed = job.seed();
  proto::GamesResult result;
  const auto record = [&](const std::vector<MatchGame>& games,
                          const proto::MatchTally& /*tally*/) {
    for (const MatchGame& game : games) Record(game, *result.add_games());
    return true;
  };
  RETURN_IF_ERROR(PlayMatch(plan, stop, record).status());
  if (result.games_size() < job.games()) return absl::CancelledError("stopped");
  return result;
}

absl::StatusOr<Playthrough> Replay(const VariantPtr& variant,
                                   const proto::PlayedGame& game, int plies) {
  ASSIGN_OR_RETURN(Playthrough play,
                   Playthrough::From(variant, game.start_fen()));
  for (const uint32_t bits : game.actions()) {
    const Action action(bits);
    const Game& now = play.game();
    if (plies <= 0 && !now.at_chance() && !now.memory().mid_turn()) break;
    const bool refusal = action.refused() && !now.outcome().over() &&
                         now.Choices().contains(action.AsTry());
    if (refusal ? now.Attempt(action.AsTry()) != action
                : !now.Legal().contains(action)) {
      return BadInput("a game has an illegal action in ", FenOf(now));
    }
    play.Apply(action);
    if (EndsPly(now, action)) --plies;
  }
  return play;
}

double WhiteScore(const proto::PlayedGame& game) {
  return (1 + ValueFor(kWhite, static_cast<Result>(game.result()))) / 2;
}

bool IsForfeit(const proto::PlayedGame& game) { return game.has_forfeit(); }

Ending EndingOf(const proto::PlayedGame& game) {
  return static_cast<Ending>(game.ending());
}

proto::MatchTally TallyPairs(std::span<const proto::PlayedGame> games) {
  proto::MatchTally tally = EmptyTally();
  int pair_half_points = 0;
  for (size_t i = 0; i < games.size(); ++i) {
    const auto white = static_cast<int>(2 * WhiteScore(games[i]));
    const int half_points = games[i].white_player() == 0 ? white : 2 - white;
    if (half_points == 2) tally.set_wins(tally.wins() + 1);
    if (half_points == 1) tally.set_draws(tally.draws() + 1);
    if (half_points == 0) tally.set_losses(tally.losses() + 1);
    const int points = 1 + games[i].bonus_points();
    if (half_points == 2) tally.set_points_won(tally.points_won() + points);
    if (half_points == 0) tally.set_points_lost(tally.points_lost() + points);
    pair_half_points += half_points;
    if (i % 2 == 0) continue;
    const int outcome = std::exchange(pair_half_points, 0);
    tally.set_pairs(outcome, tally.pairs(outcome) + 1);
  }
  return tally;
}

}  // namespace wildzero
