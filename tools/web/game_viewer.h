// Self-play games, for the page. They are numbered from 1, as they were stored.
#pragma once

#include <cstdint>

#include "tools/util/json_text.h"
#include "trainer/store/stored_games.h"

namespace wildzero {

// Up to `count` games, from `newest` or the last one back.
absl::StatusOr<Json> ListGames(const StoredGames& stored, int64_t newest,
                               int count);

// Each position, with what the search made of it.
absl::StatusOr<Json> ViewGame(const StoredGames& stored, int64_t number);

}  // namespace wildzero
