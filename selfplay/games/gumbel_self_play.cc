// Self-play by Gumbel search, which is the default.
#include "engine/search/mcts/gumbel.h"
#include "selfplay/games/self_play_search.h"

namespace wildzero {
namespace {

class GumbelSelfPlay final : public SelfPlaySearch {
 public:
  GumbelSelfPlay(const Game& game, Evaluator& evaluator,
                 const GumbelSettings& settings, uint64_t seed)
      : search_(game, evaluator, settings, seed) {}

  void Observe(Action action) override { search_.Observe(action); }
  const Decision& Decide(Random& random) override {
    return search_.Run(random);
  }
  int64_t evaluations() const override { return search_.evaluations(); }

 private:
  GumbelSearch search_;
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
