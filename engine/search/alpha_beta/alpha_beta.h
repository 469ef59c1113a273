// Alpha-beta search, in which the net's policy orders and reduces the moves.
#pragma once

#include <memory>

#include "engine/search/alpha_beta/settings.h"
#include "engine/search/search.h"

namespace wildzero {

// Only for plain rules: two sides that take turns on one open board. The
// evaluators must outlive it.
std::unique_ptr<Search> NewAlphaBeta(Evaluators evaluators,
                                     const AlphaBetaSettings& settings);

}  // namespace wildzero
