// PUCT search that keeps its tree from move to move. It plays any variant.
#pragma once

#include <memory>

#include "engine/search/search.h"
#include "proto/config.pb.h"

namespace wildzero {

// The evaluators must outlive it.
std::unique_ptr<Search> NewTreeSearch(Evaluators evaluators,
                                      const proto::SearchConfig& config);

}  // namespace wildzero
