// Reads one variant's games from a run, without a lock.
#pragma once

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "engine/notation/playthrough.h"
#include "trainer/store/run_directory.h"

namespace wildzero {

class StoredGames {
 public:
  // NotFound unless the variant's trainer keeps its games in this directory.
  static absl::StatusOr<StoredGames> Open(const RunDirectory& run,
                                          const std::string& name);

  const VariantPtr& variant() const { return variant_; }
  const Path& directory() const { return directory_; }

  // Visits the newest `games`, or all if that is 0, from the oldest on. Damage
  // is an error, but an unfinished last batch is not.
  absl::Status ForNewest(
      int64_t games,
      absl::FunctionRef<absl::Status(const proto::GameRecord&)> visit) const;

  // An error unless its actions are legal.
  absl::StatusOr<Playthrough> Replay(const proto::GameRecord& game) const;

 private:
  StoredGames(Path directory, VariantPtr variant)
      : directory_(std::move(directory)), variant_(std::move(variant)) {}

  Path directory_;
  VariantPtr variant_;
};

// Of a stored game. One that the rules have not ended was drawn for its length.
Outcome OutcomeOf(const Playthrough& play);

}  // namespace wildzero
