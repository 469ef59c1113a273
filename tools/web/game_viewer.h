// Self-play games, for the page. They are numbered from 1, as they were stored.
#pragma once

#include <cstdint>

#include "tools/json/json.h"
#include "trainer/store/stored_games.h"

namespace wildzero {

// Up to `count` games, from `newest` or the last one back.
absl::StatusOr<JsonObject> ListGames(const StoredGames& stored, int64_t newest,
                                     int count);

// Each position, with what the search made of it.
absl::StatusOr<JsonObject> ViewGame(const StoredGames& stored, int64_t number);

}  // namespace wildzero
