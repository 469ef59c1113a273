// Self-play by Gumbel search, which is the default. A lone hidden king is
// hunted as it is in play, so that the net learns that such games are won.
#include "engine/search/king_hunt/king_hunt.h"
#include "engine/search/mcts/gumbel.h"
#include "selfplay/games/self_play_search.h"

namespace wildzero {
namespace {

constexpr int kHuntDepth = 2;

class GumbelSelfPlay final : public SelfPlaySearch {
 public:
  GumbelSelfPlay(const Game& game, Evaluator& evaluator,
                 const GumbelSettings& settings, uint64_t seed)
      : game_(game),
        evaluator_(evaluator),
        search_(game, evaluator, settings, seed) {}

  void Observe(Action action) override { search_.Observe(action); }
  const Decision& Decide(Random& random) override {
    return KingHunt::Suits(game_) ? Hunt() : search_.Run(random);
  }
  int64_t evaluations() const override { return search_.evaluations(); }

 private:
  const Decision& Hunt() {
    const Action move = hunt_.Think(game_, {.depth = kHuntDepth}).best();
    Inputs inputs;
    evaluator_.encoder().Encode(game_, inputs);
    const Wdl opinion = evaluator_.Value(inputs);
    return hunted_ = {
               move,
               game_.mover() == kWhite ? opinion.value() : -opinion.value(),
               opinion.draw,
               {{move, 1}}};
  }

  const Game& game_;
  Evaluator& evaluator_;
  GumbelSearch search_;
  KingHunt hunt_;
  Decision hunted_;
};

std::unique_ptr<SelfPlaySearch> Create(const Game& game, Evaluator& evaluator,
                                       const proto::SelfPlayConfig& config,
                                       uint64_t seed) {
  // Without a penalty the tree is wider, and so asks less often for a policy.
  const float penalty = game.rules().plain && !config.has_first_play_penalty()
                            ? 0
                            : config.first_play_penalty();
  const GumbelSettings settings{.simulations = config.simulations(),
                                .candidates = config.candidates(),
                                .visit_offset = config.visit_offset(),
                                .value_scale = config.value_scale(),
                                .puct = {.exploration = config.exploration(),
                                         .first_play_penalty = penalty}};
  return std::make_unique<GumbelSelfPlay>(game, evaluator, settings, seed);
}

const SelfPlaySearches::Registration kRegistration("gumbel", Create);

}  // namespace
}  // namespace wildzero
