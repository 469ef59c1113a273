// The samples of a game that stand for its positions.
#pragma once

#include <vector>

#include "engine/nn/features/feature_set.h"
#include "trainer/learner/samples.h"

namespace wildzero {

// One for each action after the opening, without the guesses at hidden pieces.
// They point into `samples`.
inline std::vector<Sample> PositionSamples(const Samples& samples,
                                           const FeatureSet& features) {
  const FeatureTable::Range guesses = features.policy.Find("enemy");
  std::vector<Sample> positions;
  for (size_t i = 0; i < samples.size(); ++i) {
    const Sample sample = samples[i];
    const int slot = sample.moves.empty() ? -1 : sample.moves[0].rows.to;
    if (slot < guesses.first || slot >= guesses.first + guesses.count)
      positions.push_back(sample);
  }
  return positions;
}

}  // namespace wildzero
