// What pieces are worth, fitted from the outcomes of games.
#pragma once

#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"
#include "tools/lab/statistics/logistic.h"

namespace wildzero {

// The features of a position: by kind, White's surplus on the board; the same
// in hand; 1 for being White; and 1 or -1 for having the move.
LogisticFit::Terms MaterialTerms(const Game& game);

// Each cluster is a game's calm positions, with its outcome.
std::vector<LogisticFit::Cluster> MaterialClusters(const Variant& variant,
                                                   const Games& games);

// On the board, and in hand. The unit is a pawn on the board, or without one
// the first kind. Leaves out a kind of which too few games had unequal numbers.
std::vector<Section> FitPieceValues(
    const Rules& rules, const std::vector<LogisticFit::Cluster>& clusters);

}  // namespace wildzero
