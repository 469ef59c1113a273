#include "tools/lab/tournaments/tournament.h"

#include <algorithm>

#include "engine/arena/elo.h"
#include "tools/lab/statistics/logistic.h"

namespace wildzero {
namespace {

void CountForfeits(const Pairing& pairing, const Games& games,
                   std::vector<Standing>& standings) {
  for (const proto::PlayedGame& game : games) {
    if (!IsForfeit(game)) continue;
    const bool first_lost =
        (WhiteScore(game) == 0) == (game.white_player() == 0);
    Standing& loser = *std::ranges::find(
        standings, first_lost ? pairing.first : pairing.second,
        &Standing::player);
    if (loser.forfeits++ == 0) loser.first_forfeit = game.forfeit();
  }
}

}  // namespace

std::vector<Standing> Rate(int players, std::span<const Pairing> pairings,
                           std::optional<int> anchor) {
  std::vector<Standing> standings(players);
  std::vector<LogisticFit::Cluster> pairs;
  for (const auto& [first, second, tally] : pairings) {
    const LogisticFit::Terms terms = {{first, 1}, {second, -1}};
    for (int points = 0; points < kPairOutcomes; ++points) {
      pairs.insert(pairs.end(), tally.pairs(points),
                   {{{terms, points / 4.0}}, 1});
    }
    // One imaginary pair, half swept and half lost, keeps a clean sweep finite.
    for (const double score : {0.0, 1.0})
      pairs.push_back({{{terms, score}}, 0.5});
    standings[first].score +=
        static_cast<double>(2 * tally.wins() + tally.draws()) / 2;
    standings[second].score +=
        static_cast<double>(2 * tally.losses() + tally.draws()) / 2;
    for (const int player : {first, second})
      standings[player].games += GamesIn(tally);
  }
  const LogisticFit fit(players, pairs);
  for (int player = 0; player < players; ++player) {
    LogisticFit::Terms lead = {{player, 1}};
    if (anchor) lead.emplace_back(*anchor, -1);
    Standing& standing = standings[player];
    standing.player = player;
    standing.elo = player == anchor ? Estimate() : InElo(fit.Worth(lead));
    standing.score /= static_cast<double>(std::max<int64_t>(standing.games, 1));
  }
  std::ranges::stable_sort(
      standings, std::greater(),
      [](const Standing& standing) { return standing.elo.value; });
  return standings;
}

absl::StatusOr<std::vector<Standing>> PlayTournament(
    Lab& lab, const std::vector<proto::JobPlayer>& players, const Series& model,
    std::optional<int> anchor) {
  std::vector<Pairing> pairings;
  std::vector<Series> series;
  for (int first = 0; first < std::ssize(players); ++first) {
    for (int second = first + 1; second < std::ssize(players); ++second) {
      pairings.push_back({first, second, {}});
      series.push_back(model);
      series.back().players = {players[first], players[second]};
      series.back().games += model.games % 2;
    }
  }
  ASSIGN_OR_RETURN(const std::vector<Games> games,
                   lab.Play("the tournament", series));
  for (size_t i = 0; i < pairings.size(); ++i)
    pairings[i].tally = TallyPairs(games[i]);
  std::vector<Standing> standings =
      Rate(static_cast<int>(players.size()), pairings, anchor);
  for (size_t i = 0; i < pairings.size(); ++i)
    CountForfeits(pairings[i], games[i], standings);
  return standings;
}

}  // namespace wildzero
