#include "engine/game/hidden/belief_tracker.h"

#include <algorithm>

#include "engine/game/hidden/belief.h"
#include "engine/game/hidden/visibility.h"

namespace wildzero {
namespace {

constexpr int64_t kFewestWorlds = 24;
constexpr int64_t kMostWorlds = 512;

template <typename Bits>
class BeliefTrackerOf final : public BeliefTracker {
 public:
  BeliefTrackerOf(const GameState<Bits>& start, Color team, int worlds,
                  uint64_t seed, OpponentModel* opponent)
      : truth_(start),
        team_(team),
        belief_(Observation<Bits>::Of(start, team, std::nullopt), worlds, seed,
                opponent) {}

  void Apply(Action action) override {
    const bool told = Visibility<Bits>::Shows(truth_, action, team_);
    truth_.Apply(action);
    if (action.refused() && !told) return;
    belief_.Update(Observation<Bits>::Of(
        truth_, team_, told ? std::optional(action) : std::nullopt));
  }

  BeliefRef belief() const override { return &belief_; }

  std::vector<float> EnemyKingOdds() const override {
    std::vector<float> odds(kMaxSquares);
    for (const GameState<Bits>& world : belief_.worlds()) {
      for (const Square king :
           Each(world.boards[0].position.Royals(Other(team_)))) {
        odds[king] += 1 / static_cast<float>(belief_.worlds().size());
      }
    }
    return odds;
  }

 private:
  GameState<Bits> truth_;
  const Color team_;
  Belief<Bits> belief_;
};

}  // namespace

std::unique_ptr<BeliefTracker> BeliefTracker::Create(const Game& start,
                                                     Color team,
                                                     int64_t simulations,
                                                     uint64_t seed,
                                                     OpponentModel* opponent) {
  const auto worlds =
      static_cast<int>(std::clamp(simulations / 2, kFewestWorlds, kMostWorlds));
  return WithGameState(start,
                       [&]<typename Bits>(const GameState<Bits>& state)
                           -> std::unique_ptr<BeliefTracker> {
                         return std::make_unique<BeliefTrackerOf<Bits>>(
                             state, team, worlds, seed, opponent);
                       });
}

}  // namespace wildzero
