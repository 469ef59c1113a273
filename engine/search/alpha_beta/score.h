// Alpha-beta's scores, which are for the side to move.
#pragma once

#include <bit>
#include <cmath>
#include <numbers>

#include "engine/nn/evaluator.h"
#include "engine/rules/types.h"

namespace wildzero {

// 200 times the logit of the expected result, or else a win or a loss.
using Score = int;

inline constexpr int kMaxPly = 128;
// A win scores this, less its plies from the root.
inline constexpr Score kWin = 32000;
inline constexpr Score kSlowestWin = kWin - 2 * kMaxPly;
inline constexpr Score kInfinity = kWin + 1;
inline constexpr Score kNoScore = kWin + 2;
inline constexpr Score kLargestEval = 5000;
inline constexpr float kScorePerLogit = 200;

constexpr bool IsWin(Score score) { return score >= kSlowestWin; }
constexpr bool IsLoss(Score score) { return score <= -kSlowestWin; }
constexpr bool IsProven(Score score) { return IsWin(score) || IsLoss(score); }

// Within 0.06, since a float's bits are nearly its logarithm.
inline float RoughLog(float number) {
  constexpr int kBitsOfOne = std::bit_cast<int>(1.0F);
  return static_cast<float>(std::bit_cast<int>(number) - kBitsOfOne) *
         (std::numbers::ln2_v<float> / (1 << 23));
}

inline Score ScoreOf(const Wdl& chances) {
  constexpr float kLeastChance = 1e-10F;
  const float even = chances.draw / 2 + kLeastChance;
  return static_cast<Score>(
      kScorePerLogit * std::log((chances.win + even) / (chances.loss + even)));
}

constexpr Score ScoreOf(Result result, Color side, int ply) {
  return static_cast<int>(ValueFor(side, result)) * (kWin - ply);
}

// From -1 to 1.
inline float ValueOf(Score score) {
  return std::tanh(static_cast<float>(score) / (2 * kScorePerLogit));
}

// Negative for a loss, and 0 without a proof.
constexpr int PliesToWin(Score score) {
  if (!IsProven(score)) return 0;
  return score > 0 ? kWin - score : -kWin - score;
}

// The same score as seen from `plies` further down the line.
constexpr Score Deeper(Score score, int plies) {
  if (!IsProven(score)) return score;
  return score > 0 ? score + plies : score - plies;
}

}  // namespace wildzero
