#include "tools/lab/tuning/spsa.h"

#include <algorithm>
#include <cmath>

#include "engine/util/random.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// How far apart the duellists are, and how far a whole point moves the search,
// at first. The step falls by Spall's power. The reach falls faster than by
// his, since wide duels find the top of a smoothed hill, and ours is lopsided.
constexpr double kReach = 0.2;
constexpr double kStep = 0.5;
constexpr double kReachPower = 0.3;
constexpr double kStepPower = 0.602;

Point Moved(Point point, const Point& direction, double distance) {
  for (size_t i = 0; i < point.size(); ++i)
    point[i] = std::clamp(point[i] + distance * direction[i], 0.0, 1.0);
  return point;
}

}  // namespace

absl::StatusOr<Point> Spsa(Point start, int rounds, int duels_per_round,
                           uint64_t seed, Duels play) {
  Random random(seed);
  Point point = std::move(start);
  Point mean(point.size());
  for (int round = 0; round < rounds; ++round) {
    const double age = 1 + 10.0 * round / rounds;
    const double reach = kReach / std::pow(age, kReachPower);
    std::vector<Point> directions(duels_per_round, Point(point.size()));
    std::vector<std::pair<Point, Point>> duels;
    for (Point& direction : directions) {
      std::ranges::generate(direction,
                            [&] { return RandomIndex(random, 2) * 2 - 1; });
      duels.emplace_back(Moved(point, direction, reach),
                         Moved(point, direction, -reach));
    }
    ASSIGN_OR_RETURN(const std::vector<double> scores, play(round, duels));
    for (int i = 0; i < duels_per_round; ++i) {
      point = Moved(point, directions[i],
                    kStep / std::pow(age, kStepPower) * (scores[i] - 0.5) /
                        duels_per_round);
    }
    const int averaged = round + 1 - rounds / 2;
    for (size_t i = 0; averaged > 0 && i < point.size(); ++i)
      mean[i] += (point[i] - mean[i]) / averaged;
  }
  return mean;
}

}  // namespace wildzero
