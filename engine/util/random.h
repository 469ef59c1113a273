// Randomness that repeats from a seed, which Abseil's own generators refuse to.
#pragma once

#include <cstdint>
#include <random>

#include "absl/random/distributions.h"

namespace wildzero {

using Random = std::mt19937_64;

// A number from 0 to `count` - 1.
inline int RandomIndex(Random& random, size_t count) {
  return absl::Uniform<int>(random, 0, static_cast<int>(count));
}

// A one-to-one scrambling of bits (the SplitMix64 finaliser).
constexpr uint64_t Scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// The seed of the `index`th independent job under `seed`.
constexpr uint64_t SubSeed(uint64_t seed, uint64_t index) {
  constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  return Scramble(Scramble(seed) + (index + 1) * kGoldenRatio);
}

}  // namespace wildzero
