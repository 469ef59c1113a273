// Games to and from PGN, which on two boards is BPGN.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "engine/notation/pgn_reader.h"
#include "engine/notation/playthrough.h"

namespace wildzero {

// `tags` follow the seven standard ones, or replace their values. `remark`
// becomes a comment after the last move. On two boards, the tags White and
// Black name the teams.
std::string WritePgn(const Playthrough& play, Result result,
                     const PgnTags& tags, std::string_view remark);

// Plays the game's moves under `variant`, and on past a draw that nobody
// claimed.
absl::StatusOr<Playthrough> ReplayAs(VariantPtr variant,
                                     const PgnReader& reader,
                                     const PgnGame& game);

}  // namespace wildzero
