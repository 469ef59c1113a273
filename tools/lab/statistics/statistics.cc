#include "tools/lab/statistics/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

namespace wildzero {
namespace {

// Student's t at 97.5%.
double StudentT(double freedom) {
  constexpr std::array kFew = {12.706, 4.303, 3.182, 2.776, 2.571};
  if (freedom < kFew.size() + 1)
    return kFew[std::max(static_cast<int>(freedom), 1) - 1];
  return kZ95 + 2.372 / freedom + 3.2 / (freedom * freedom);
}

}  // namespace

void Mean::Add(double number, double copies) {
  weight_ += copies;
  squared_weights_ += copies * copies;
  sum_ += copies * number;
  squares_ += copies * number * number;
}

Estimate Mean::Share(double z) const {
  if (weight_ == 0) return {0.5, 0, 1};
  const double value = sum_ / weight_;
  const double imagined = z * z / 2;  // Games at each of 0 and 1.
  const double count = independent_count() + 2 * imagined;
  const double centre = (independent_count() * value + imagined) / count;
  const double square =
      (independent_count() * squares_ / weight_ + imagined) / count;
  const double margin = z * std::sqrt((square - centre * centre) / count);
  return {value, std::clamp(centre - margin, 0.0, value),
          std::clamp(centre + margin, value, 1.0)};
}

Estimate Mean::Amount() const {
  if (weight_ == 0) return {};
  const double value = sum_ / weight_;
  const double freedom = independent_count() - 1;
  if (freedom < 1) return {value, 0, 2 * value};
  const double margin =
      StudentT(freedom) *
      std::sqrt(std::max(squares_ / weight_ - value * value, 0.0) / freedom);
  return {value, std::max(value - margin, 0.0), value + margin};
}

Estimate Difference(const Estimate& a, const Estimate& b) {
  const double value = a.value - b.value;
  return {value, value - std::hypot(a.value - a.low, b.high - b.value),
          value + std::hypot(a.high - a.value, b.value - b.low)};
}

Estimate InElo(const Estimate& log_odds) {
  constexpr double kEloPerLogit = 400 / std::numbers::ln10;
  return {kEloPerLogit * log_odds.value, kEloPerLogit * log_odds.low,
          kEloPerLogit * log_odds.high};
}

Estimate AsShare(Estimate estimate) {
  return {estimate.value, std::max(estimate.low, 0.0),
          std::min(estimate.high, 1.0)};
}

Estimate AtLeast(Estimate estimate, double margin) {
  const double more = std::max(margin - estimate.margin(), 0.0);
  return {estimate.value, estimate.low - more, estimate.high + more};
}

Estimate WithSpread(Estimate pooled, std::span<const double> values,
                    double usual) {
  // The usual spread counts as much as this many more nets would.
  constexpr double kUsualFreedom = 4;
  if (values.empty()) return pooled;
  const auto count = static_cast<double>(values.size());
  const double mean =
      std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double expected =
      std::pow(pooled.margin() / kZ95, 2) + usual * usual / count;
  const double freedom = kUsualFreedom + count - 1;
  return AtLeast(
      pooled,
      StudentT(freedom) *
          std::sqrt((kUsualFreedom * expected + squares / count) / freedom));
}

double ZForComparisons(int comparisons) {
  double low = 0;
  double high = 10;
  while (high - low > 1e-6) {
    const double z = (low + high) / 2;
    (std::erfc(z / std::numbers::sqrt2) * comparisons > 0.05 ? low : high) = z;
  }
  return high;
}

// With t = sqrt(freedom) * tan(angle), the angle's density is in proportion to
// cos(angle) ^ (freedom - 1).
double TForComparisons(int comparisons, int freedom) {
  constexpr int kSteps = 20000;
  constexpr double kStep = std::numbers::pi / 2 / kSteps;
  std::vector<double> mass(kSteps);
  for (int i = 0; i < kSteps; ++i)
    mass[i] = std::pow(std::cos((i + 0.5) * kStep), freedom - 1);
  std::partial_sum(mass.begin(), mass.end(), mass.begin());
  const auto within =
      std::ranges::lower_bound(mass, mass.back() * (1 - 0.05 / comparisons));
  const auto steps = static_cast<double>(within - mass.begin()) + 0.5;
  return std::sqrt(freedom) * std::tan(steps * kStep);
}

std::vector<Estimate> MeansOfRepeats(
    const std::vector<std::vector<Estimate>>& repeats, int comparisons) {
  const auto count = static_cast<int>(repeats.size());
  const auto candidates = static_cast<int>(repeats[0].size());
  std::vector<Estimate> means(candidates);
  std::vector<double> own_variances(candidates);
  double squares = 0;
  for (int i = 0; i < candidates; ++i) {
    for (const std::vector<Estimate>& repeat : repeats) {
      means[i].value += repeat[i].value / count;
      own_variances[i] += std::pow(repeat[i].margin() / kZ95, 2) / count;
    }
    for (const std::vector<Estimate>& repeat : repeats)
      squares += std::pow(repeat[i].value - means[i].value, 2);
  }
  const double spread = squares / std::max(candidates * (count - 1), 1);
  const double t =
      count == 1 ? ZForComparisons(comparisons)
                 : TForComparisons(comparisons, (candidates - 1) * (count - 1));
  for (int i = 0; i < candidates; ++i) {
    const double margin =
        t * std::sqrt(std::max(spread, own_variances[i]) / count);
    means[i].low = means[i].value - margin;
    means[i].high = means[i].value + margin;
  }
  return means;
}

}  // namespace wildzero
