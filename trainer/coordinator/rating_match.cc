#include "trainer/coordinator/rating_match.h"

#include <algorithm>

#include "engine/arena/elo.h"

namespace wildzero {
namespace {

constexpr int kGamesPerLease = 10;
constexpr int kMostLeases = 1000;

bool AddsUp(const proto::MatchTally& tally, int games) {
  const auto sane = [&](int64_t count) { return count >= 0 && count <= games; };
  return sane(tally.wins()) && sane(tally.draws()) && sane(tally.losses()) &&
         sane(tally.capped()) && sane(tally.forfeits()) &&
         std::ranges::all_of(tally.pairs(), sane) && GamesIn(tally) == games;
}

}  // namespace

RatingMatch::RatingMatch(int games, uint64_t first_lease)
    : tally_(EmptyTally()) {
  const int each = std::max(kGamesPerLease, (games / kMostLeases / 2 + 1) * 2);
  for (; games > 0; games -= each) {
    parts_.push_back(
        {first_lease++, std::min(games, each), absl::ZeroDuration(), false});
  }
}

std::optional<RatingMatch::Part> RatingMatch::Lease(absl::Duration now,
                                                    absl::Duration term) {
  for (Part& part : parts_) {
    if (part.done || part.free_at > now) continue;
    part.free_at = now + term;
    return part;
  }
  return std::nullopt;
}

void RatingMatch::Finish(uint64_t lease, const proto::MatchTally& tally) {
  const auto part = std::ranges::find(parts_, lease, &Part::lease);
  if (part == parts_.end() || part->done || !AddsUp(tally, part->games)) return;
  part->done = true;
  AddTally(tally_, tally);
}

bool RatingMatch::done() const {
  return std::ranges::all_of(parts_, &Part::done);
}

}  // namespace wildzero
