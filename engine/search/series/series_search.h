// Alpha-beta over whole series of moves, two deep: a beam search proposes
// series, and another looks for the answer to each. Both widen in turn.
#pragma once

#include <memory>

#include "engine/search/search.h"

namespace wildzero {

// For progressive rules with nothing hidden and no chance. It reports one line.
// `evaluator` must outlive it.
std::unique_ptr<Search> NewSeriesSearch(Evaluator& evaluator);

}  // namespace wildzero
