// The positions that the pairs of a match start from.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/notation/playthrough.h"
#include "engine/player/thinker.h"

namespace wildzero {

class Openings {
 public:
  // Goes round `book` in a random order. If that is empty, plays random moves.
  Openings(VariantPtr variant, std::vector<std::string> book, uint64_t seed);

  // A FEN in which the game is not over.
  std::string Next();

 private:
  std::string RandomOpening();

  VariantPtr variant_;
  std::vector<std::string> book_;
  size_t served_ = 0;
  Random random_;
  Thinker judge_;
  absl::flat_hash_set<uint64_t> used_;
};

}  // namespace wildzero
