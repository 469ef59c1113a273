// Rates many players together.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/statistics/statistics.h"

namespace wildzero {

struct Pairing {
  int first;
  int second;
  proto::MatchTally tally;  // For the first.
};

struct Standing {
  int player;
  Estimate elo;  // Over the anchor, or else the mean of all.
  double score = 0;
  int64_t games = 0;
  int64_t forfeits = 0;            // Its own, which count as losses.
  std::string first_forfeit = {};  // In words.
};

// The strongest first. The Bradley-Terry model, with errors from pairs of
// games.
std::vector<Standing> Rate(int players, std::span<const Pairing> pairings,
                           std::optional<int> anchor = std::nullopt);

// Each two players play `model`'s games, from the same openings.
absl::StatusOr<std::vector<Standing>> PlayTournament(
    Lab& lab, const std::vector<proto::JobPlayer>& players, const Series& model,
    std::optional<int> anchor = std::nullopt);

}  // namespace wildzero
