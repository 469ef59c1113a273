#include "engine/player/skill.h"

#include <algorithm>
#include <cmath>

namespace wildzero {
namespace {

constexpr int kLevelThatNeverErrs = 16;

}  // namespace

SearchLimits Skill::Cap(SearchLimits limits) const {
  if (level < kFullSkill) {
    limits.simulations = std::min<int64_t>(
        limits.simulations, std::llround(std::exp2(0.75 * level)) - 1);
    limits.uses_tables = false;
  }
  return limits;
}

const SearchReport::Line& Skill::Pick(const SearchReport& report,
                                      Random& random) const {
  const SearchReport::Line* picked = report.lines.data();
  if (level >= kLevelThatNeverErrs || picked->plies_to_win != 0) return *picked;
  const double sharpness =
      static_cast<double>(kLevelThatNeverErrs) / (kLevelThatNeverErrs - level);
  double total = 0;
  for (const SearchReport::Line& line : report.lines) {
    if (line.plies_to_win < 0) continue;
    const double weight = std::pow(line.visits + double{line.prior}, sharpness);
    total += weight;
    if (absl::Uniform(random, 0.0, total) < weight) picked = &line;
  }
  return *picked;
}

}  // namespace wildzero
