// PUCT search that keeps its tree from move to move. It plays any variant.
#pragma once

#include <memory>
#include <vector>

#include "engine/search/mcts/simulator.h"
#include "engine/search/search.h"

namespace wildzero {

// The evaluators must outlive it.
std::unique_ptr<Search> NewMcts(Evaluators evaluators,
                                const PuctSettings& settings,
                                int tree_megabytes);

// Where enemies are hidden, brings to the front the first line that risks
// neither a repetition nor a stalemate, if its chooser is still ahead after it.
void ShunDraws(const Playthrough& play, std::vector<SearchReport::Line>& lines);

}  // namespace wildzero
