#include "engine/search/search.h"

#include <algorithm>

namespace wildzero {
namespace {

constexpr int kUsualMovesToGo = 25;
// What a hard move may take, as a multiple of the usual time.
constexpr int kLongestThought = 4;

}  // namespace

void SearchLimits::UseClock(absl::Duration left, absl::Duration increment,
                            int moves_to_go) {
  const int moves = moves_to_go > 0 ? std::min(moves_to_go, kUsualMovesToGo)
                                    : kUsualMovesToGo;
  const absl::Duration most =
      std::max(left * (moves == 1 ? 0.9 : 0.5), absl::ZeroDuration());
  usual_time =
      std::clamp(left / moves + increment * 0.75, absl::ZeroDuration(), most);
  time = std::min(usual_time * kLongestThought, most);
}

}  // namespace wildzero
