// What pieces are worth, fitted from the outcomes of games.
#pragma once

#include <vector>

#include "tools/lab/lab.h"
#include "tools/lab/report/report.h"
#include "tools/lab/statistics/logistic.h"

namespace wildzero {

using Clusters = std::vector<LogisticFit::Cluster>;

// The features of a fit. The first are White's surplus of each kind on the
// board.
struct MaterialFeatures {
  explicit MaterialFeatures(const Rules& rules) : kinds(rules.kind_count()) {}

  int InHand(Kind kind) const { return kinds + kind; }
  int being_white() const { return 2 * kinds; }  // Always 1.
  int having_the_move() const { return 2 * kinds + 1; }
  // The log-odds that the search gave a position before its material was
  // changed.
  int outlook() const { return 2 * kinds + 2; }
  int count() const { return 2 * kinds + 3; }

  int kinds;
};

// Each cluster is a game's calm positions, with its outcome. They mislead where
// a side gives up material on purpose.
Clusters ObservedClusters(const Variant& variant, const Games& games);

// The kind to count in: a pawn, unless the games leave its worth in doubt, and
// then the kind whose worth is the surest.
Kind ValueUnit(const Rules& rules, const Clusters& clusters);

// In that unit, on the board and in hand; as shares of the starting army; and
// in Elo. Leaves out a kind of which too few games had unequal numbers, and the
// ratios to anything that is not clearly a gain.
std::vector<Section> FitPieceValues(const Variant& variant, Kind unit,
                                    const Clusters& clusters);

}  // namespace wildzero
