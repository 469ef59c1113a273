#include "engine/game/witness.h"

#include <algorithm>

#include "engine/game/belief.h"
#include "engine/game/secrecy.h"

namespace wildzero {
namespace {

constexpr int64_t kFewestWorlds = 24;
constexpr int64_t kMostWorlds = 512;

template <typename Bits>
class WitnessOf final : public Witness {
 public:
  WitnessOf(const GeneralState<Bits>& start, Color team, int worlds,
            uint64_t seed)
      : truth_(start),
        team_(team),
        belief_(Sighting<Bits>::Of(start.table(), team, std::nullopt), worlds,
                seed) {}

  void Apply(Action action) override {
    const bool told = Secrecy<Bits>::Shows(truth_.table(), action, team_);
    truth_.Apply(action);
    if (action.refused() && !told) return;
    belief_.Update(Sighting<Bits>::Of(
        truth_.table(), team_, told ? std::optional(action) : std::nullopt));
  }

  BeliefRef belief() const override { return &belief_; }

  std::vector<float> EnemyKingOdds() const override {
    std::vector<float> odds(kMaxSquares);
    for (const GeneralState<Bits>& world : belief_.worlds()) {
      for (const Square king :
           Each(world.table().boards[0].position.Royals(Other(team_)))) {
        odds[king] += 1 / static_cast<float>(belief_.worlds().size());
      }
    }
    return odds;
  }

 private:
  GeneralState<Bits> truth_;
  const Color team_;
  Belief<Bits> belief_;
};

}  // namespace

std::unique_ptr<Witness> Witness::Create(const Game& start, Color team,
                                         int64_t simulations, uint64_t seed) {
  const auto worlds =
      static_cast<int>(std::clamp(simulations / 2, kFewestWorlds, kMostWorlds));
  const StateRef state = start.state();
  if (const auto* narrow = std::get_if<const GeneralState<Bits64>*>(&state)) {
    return std::make_unique<WitnessOf<Bits64>>(**narrow, team, worlds, seed);
  }
  return std::make_unique<WitnessOf<Bits128>>(
      *std::get<const GeneralState<Bits128>*>(state), team, worlds, seed);
}

}  // namespace wildzero
