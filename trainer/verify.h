// Checks all that a run's directory holds. It takes no lock, and repairs
// nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "trainer/store/run_directory.h"

namespace wildzero {

struct Verification {
  std::vector<std::string> damage;
  // What a crash can leave, and a restart clears up.
  std::vector<std::string> notes;
  int64_t games = 0;
  int64_t shards = 0;
  int64_t nets = 0;
  int64_t checkpoints = 0;
  absl::flat_hash_set<uint64_t> game_ids;
};

// Replays every game, on `threads`. An error only if the directory holds no
// run.
absl::StatusOr<Verification> VerifyRun(const RunDirectory& run, int threads);

}  // namespace wildzero
