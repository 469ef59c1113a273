// A run's games, as PGN and as training rows.
#pragma once

#include <cstdint>

#include "engine/util/threads.h"
#include "trainer/store/stored_games.h"

namespace wildzero {

// Each returns how many it wrote, of games or of rows, and is Cancelled if
// stopped. `games` takes only so many of the newest, unless it is 0.
absl::StatusOr<int64_t> ExportPgn(const StoredGames& stored, int64_t games,
                                  const Path& path, const StopSignal& stop);
// docs/export.md lists the arrays.
absl::StatusOr<int64_t> ExportRows(const StoredGames& stored, int64_t games,
                                   const proto::RunConfig& config,
                                   const Path& path, const StopSignal& stop);

}  // namespace wildzero
