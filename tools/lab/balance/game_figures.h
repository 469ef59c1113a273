// What a set of games shows about their variant.
#pragma once

#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"

namespace wildzero {

// Games share an opening if they agree in this many plies.
inline constexpr int kOpeningPlies = 6;

struct DistinctGame {
  const proto::PlayedGame* game;
  double copies;
};

bool ChangesMaterial(Action action);

// They point into `games`.
std::vector<DistinctGame> Distinct(const Games& games);

// Their intervals allow for the luck of the games, and for the choice of
// openings, as if others might have been preferred.
Figure WhiteScoreOf(const Games& games);
Figure DrawRateOf(const Games& games);

// The summary, and then endings, first moves, endgames and start positions.
std::vector<Section> GameSections(const VariantPtr& variant,
                                  const Games& games);

}  // namespace wildzero
