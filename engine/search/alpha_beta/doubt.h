// How far alpha-beta doubts a move: -ln of the odds that it will raise alpha,
// but for a constant. This one number decides its reduction and its pruning.
//
// The terms are those of a logistic regression on moves that were searched in
// full. Their weights began as its coefficients, and were then tuned by games.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/search/alpha_beta/score.h"
#include "engine/search/alpha_beta/settings.h"

namespace wildzero {

// For the moves of one position, after its first.
class Doubt {
 public:
  // `lead` is how far the position seems to be above alpha, or 0 if unknown.
  Doubt(const AlphaBetaSettings& settings, int depth, Score lead,
        bool improving, bool must_capture)
      : settings_(settings),
        depth_(static_cast<float>(depth)),
        trust_(settings.policy_reduction * Trust(depth_, must_capture)),
        of_position_(-LeadWeight(depth_) *
                         Squash(lead, settings.futility_margin / 2) -
                     (improving ? kImprovingWeight : 0)) {}

  // `shortfall` is how far the best of the moves `tried` is below alpha.
  float Of(float surprise, float history, int tried, Score shortfall) const {
    return of_position_ + trust_ * std::min(surprise, kGreatestSurprise) -
           kHistoryWeight * history +
           kLatenessWeight * settings_.reduction *
               RoughLog(static_cast<float>(tried + 1)) +
           kShortfallWeight *
               Squash(std::min(shortfall, kGreatestShortfall), kShortfallUnit);
  }

  // The most that a dull move may have, and be searched.
  float limit() const {
    return settings_.pruning_surprise + kLimitPerPly * depth_ - kLimitOffset;
  }

 private:
  static constexpr float kGreatestSurprise = 12;
  static constexpr float kHistoryWeight = 1.6F;
  static constexpr float kLatenessWeight = 2;
  static constexpr float kImprovingWeight = 0.2F;
  static constexpr float kShortfallWeight = 0.65F;
  static constexpr Score kShortfallUnit = 50;
  static constexpr Score kGreatestShortfall = 2000;
  static constexpr float kLimitPerPly = 0.6F;
  static constexpr float kLimitOffset = 0.7F;

  // The policy foresees less of what a deeper search will find, and least where
  // long forced lines decide the game.
  static float Trust(float depth, bool must_capture) {
    return std::max(1.425F - 0.3F * RoughLog(depth), 0.5F) *
           (must_capture ? 0.42F : 1);
  }
  // So does the static evaluation.
  static float LeadWeight(float depth) {
    return 0.45F * std::max(1 - depth / 9, 0.0F);
  }
  static float Squash(Score score, Score unit) {
    const float units =
        static_cast<float>(score) / static_cast<float>(std::max(unit, 1));
    return std::copysign(RoughLog(1 + std::abs(units)), units);
  }

  const AlphaBetaSettings& settings_;
  const float depth_;
  const float trust_;
  const float of_position_;
};

}  // namespace wildzero
