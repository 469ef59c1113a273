// Finds the variant of each game in a PGN file.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "engine/notation/pgn_reader.h"
#include "engine/notation/playthrough.h"

namespace wildzero {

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
