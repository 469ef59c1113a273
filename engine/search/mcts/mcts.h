// PUCT search that keeps its tree from move to move. It plays any variant.
#pragma once

#include <memory>

#include "engine/search/mcts/simulator.h"
#include "engine/search/search.h"

namespace wildzero {

// The evaluators must outlive it.
std::unique_ptr<Search> NewMcts(Evaluators evaluators,
                                const PuctSettings& settings,
                                int tree_megabytes);

}  // namespace wildzero
