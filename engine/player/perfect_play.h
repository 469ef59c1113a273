// Plays by retrograde tables in a game that began with few pieces, and by the
// book in a pawn race that has been proven.
#pragma once

#include "absl/functional/function_ref.h"
#include "engine/search/search.h"

namespace wildzero {

// What `search` reports, held to the moves that the tables approve. Until they
// are built, most of each move's time goes to that.
SearchReport ThinkWithTables(
    const Playthrough& play, SearchLimits limits,
    absl::FunctionRef<SearchReport(const SearchLimits&)> search);

}  // namespace wildzero
