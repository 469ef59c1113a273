// Games to and from PGN, which on two boards is BPGN.
#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "engine/game/playthrough.h"
#include "engine/notation/pgn_reader.h"

namespace wildzero {

// `tags` follow the seven standard ones, or replace their values. `remark`
// becomes a comment after the last move. On two boards, the tags White and
// Black name the teams.
std::string WritePgn(const Playthrough& play, Result result,
                     const PgnTags& tags, std::string_view remark);

// Plays the games of a file under the rules that each one calls for.
class PgnReplayer {
 public:
  // `given` may be null. It applies to games without a Variant tag, and to
  // those whose tag names it.
  explicit PgnReplayer(VariantPtr given) : given_(std::move(given)) {}

  // Goes on past a draw that nobody claimed.
  absl::StatusOr<Playthrough> Replay(const PgnReader& reader,
                                     const PgnGame& game);

 private:
  absl::StatusOr<VariantPtr> Shipped(std::string_view name);
  absl::StatusOr<Playthrough> ReplayUntagged(const PgnReader& reader,
                                             const PgnGame& game);

  VariantPtr given_;
  absl::flat_hash_map<std::string, VariantPtr> loaded_;
};

}  // namespace wildzero
