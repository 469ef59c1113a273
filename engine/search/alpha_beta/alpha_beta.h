// Alpha-beta search, in which the net's policy orders and reduces the moves.
#pragma once

#include <memory>

#include "engine/search/search.h"
#include "proto/config.pb.h"

namespace wildzero {

// Only for plain rules: two sides that take turns on one open board. The
// evaluators must outlive it.
std::unique_ptr<Search> NewAlphaBeta(Evaluators evaluators,
                                     const proto::SearchConfig& config);

}  // namespace wildzero
